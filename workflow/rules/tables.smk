rule tables:
    input:
        pipeline.records_began(),
        pipeline.bundles(plan.schedule),
        [layout.svm(rows) for rows in plan.svm_sizes],
    output:
        report(
            str(layout.table("runs")),
            caption="../report/runs.rst",
            category="Tables",
            labels={"table": "runs"},
        ),
        pipeline.tables("epochs", "svm"),
        layout.data("models.zip"),
        layout.data("effort.json"),
    log:
        layout.log("tables"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.resource("mem_mb", "tables"),
        runtime=pipeline.resource("runtime", "tables"),
    params:
        python=python,
        task=call(
            "tables.collect:collect",
            ("tables/collect.py",),
            settings=plan.settings,
            schedule=plan.schedule,
            svm_sizes=plan.svm_sizes,
            first_seed=plan.config.seeds[0],
        ),
    message:
        "gather the runs into tables"
    shell:
        JOB


rule conclude:
    input:
        pipeline.measurements(),
    output:
        report(
            str(layout.table("selection")),
            caption="../report/selection.rst",
            category="Tables",
            labels={"table": "selection"},
        ),
        pipeline.tables("comparisons", "diagnosis", "learning_curves"),
    log:
        layout.log("conclude"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.resource("mem_mb", "tables"),
        runtime=pipeline.resource("runtime", "tables"),
    params:
        python=python,
        task=call("analysis.jobs:conclude", ("analysis", "tables"), plan=plan),
    message:
        "compare and diagnose"
    shell:
        JOB


rule verdicts:
    input:
        pipeline.measurements(),
    output:
        report(
            str(layout.table("claims")),
            caption="../report/claims.rst",
            category="Tables",
            labels={"table": "claims"},
        ),
    log:
        layout.log("verdicts"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.resource("mem_mb", "tables"),
        runtime=pipeline.resource("runtime", "tables"),
    params:
        python=python,
        task=call("verdicts.judge:judge_all", ("verdicts", "analysis", "tables"), plan=plan),
    message:
        "judge the claims"
    shell:
        JOB


if "selection" in plan.studies:

    rule model:
        input:
            pipeline.measurements(),
            layout.table("comparisons"),
        output:
            layout / "model.npz",
        log:
            layout.log("model"),
        conda:
            ENVIRONMENT
        resources:
            mem_mb=pipeline.resource("mem_mb", "tables"),
            runtime=pipeline.resource("runtime", "tables"),
        params:
            python=python,
            task=call("analysis.jobs:save_winner", ("analysis", "saved.py"), plan=plan),
        message:
            "save the winning model"
        shell:
            JOB
