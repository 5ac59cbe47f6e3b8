rule train:
    """One part of a study, for one seed. Runs that have finished before are reused."""
    input:
        pipeline.training_inputs,
    output:
        layout.bundle("{part}", "{seed}"),
    log:
        layout.log("train-{part}.{seed}"),
    priority: pipeline.priority
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.resource("mem_mb"),
        runtime=pipeline.resource("runtime"),
    params:
        python=python,
        task=pipeline.training_task,
    message:
        "train {wildcards.part}, seed {wildcards.seed}"
    shell:
        JOB


rule decide:
    """Choose on validation data, for the runs that wait for the choice."""
    input:
        lambda wildcards: pipeline.bundles(plan.informing(wildcards.decision)),
    output:
        layout.decision("{decision}"),
    log:
        layout.log("decide-{decision}"),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=python,
        task=lambda wildcards: task(
            "analysis.decide:decide",
            ("analysis/decide.py", "analysis/selection.py"),
            settings=plan.settings,
            schedule=plan.informing(wildcards.decision),
            decision=wildcards.decision,
        ),
    message:
        "choose the {wildcards.decision} on validation data"
    shell:
        JOB


rule svm:
    input:
        layout.subset(50_000),
        layout.held_out("validation"),
    output:
        layout.svm("{rows}"),
    log:
        layout.log("svm-{rows}"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.resource("mem_mb", "svm"),
        runtime=pipeline.resource("runtime", "svm"),
    params:
        python=python,
        task=lambda wildcards: task(
            "studies.svm:fit", ("studies/svm.py",), subset=50_000, rows=wildcards.rows
        ),
    message:
        "fit the SVM on {wildcards.rows} rows"
    shell:
        JOB


rule polynomial:
    input:
        pipeline.polynomial_inputs(),
    output:
        pipeline.tables("polynomial", "polynomial_points"),
        [layout / "model.npz"] * (plan.shape.task == "regression"),
    log:
        layout.log("polynomial"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.resource("mem_mb", "polynomial"),
        runtime=pipeline.resource("runtime", "polynomial"),
    params:
        python=python,
        task=lambda wildcards: pipeline.polynomial_task(),
    message:
        "fit the polynomials"
    shell:
        JOB
