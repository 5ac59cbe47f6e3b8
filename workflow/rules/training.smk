rule train:
    """The output's path names the data, the trainer's code and the runs. So a job runs when that
    file is missing, and the dates of the inputs do not matter.
    """
    input:
        facts=ancient(FACTS),
        folds=ancient(FOLDS),
        choices=ancient(planned(lambda w: plan.awaited(w.part))),
    output:
        bundle=ROOT / "runs/{store}/{part}.{job}.npz",
    log:
        ROOT / "logs/train/{store}/{part}.{job}.log",
    priority: planned(lambda w: plan.priority(w))
    conda:
        ENVIRONMENT
    resources:
        **request(lambda w: resources.for_training(plan.design.shape, plan.job(w).entries)),
    params:
        runs=planned(lambda w: plan.job(w).runs),
        title=lambda wildcards, output: str(plan.job(wildcards)),
    message:
        "train {wildcards.part}: {params.title}"
    script:
        SCRIPTS / "train.py"


rule collect:
    input:
        data_if(lambda w: plan.part(w.part).compares),
        bundles=planned(lambda w: plan.bundles(w.part)),
        choices=planned(lambda w: plan.awaited(w.part)),
        origin=ORIGIN,
    output:
        runs=ROOT / "parts/{part}/runs.csv",
        epochs=ROOT / "parts/{part}/epochs.csv",
        predictions=ROOT / "parts/{part}/predictions.npz",
        details=ROOT / "parts/{part}/details.npz",
        effort=ROOT / "parts/{part}/effort.json",
    log:
        ROOT / "logs/collect-{part}.log",
    wildcard_constraints:
        part="|".join(part.name for part in PARTS if part.entries is not no_runs),
    priority: URGENT
    conda:
        ENVIRONMENT
    resources:
        **FOR_TABLES,
    params:
        **tracked(
            "collect.py",
            study=planned(lambda w: plan.part(w.part).study),
            listings=planned(lambda w: plan.listings(w.part)),
            every_seed=planned(lambda w: plan.design.intervals == "rows"),
        ),
    message:
        "gather the runs of {wildcards.part}"
    script:
        SCRIPTS / "collect.py"


checkpoint choose:
    """Runs at the chosen values are planned once these are known. The path names the candidates."""
    input:
        runs=ROOT / "parts/{part}/runs.csv",
        reminder=planned(lambda w: folder.reminder(plan.choices(w.part))),
    output:
        choices=ROOT / "runs/{store}/{part}.{job}/choices.csv",
    log:
        ROOT / "logs/choose/{store}/{part}.{job}.log",
    priority: URGENT
    localrule: True
    conda:
        ENVIRONMENT
    message:
        "choose among the {wildcards.part} on validation data"
    script:
        SCRIPTS / "choose.py"


rule svm:
    input:
        folds=ancient(FOLDS),
    output:
        table=ROOT / "parts/svm-{rows}/svm.csv",
    log:
        ROOT / "logs/svm-{rows}.log",
    conda:
        ENVIRONMENT
    resources:
        **request(lambda w: resources.Need(1200, 600)),
    params:
        **tracked(
            "svm.py",
            rows="{rows}",
        ),
    message:
        "fit the SVM on {wildcards.rows} rows"
    script:
        SCRIPTS / "svm.py"


rule polynomial:
    input:
        data_if(lambda w: plan.design.data == "amounts"),
        origin=ORIGIN,
    output:
        fits=ROOT / "tables/polynomial.csv",
        points=ROOT / "tables/polynomial_points.csv",
        effort=ROOT / "parts/polynomial/effort.json",
    log:
        ROOT / "logs/polynomial.log",
    conda:
        ENVIRONMENT
    resources:
        **(request(lambda w: resources.Need(300, 60)) if plan.named else FOR_ONE_FIT),
    params:
        **tracked(
            "regress.py",
            seed=plan.config.seeds[0],
            penalties=sorted(plan.config.grids.penalty),
            rows=planned(lambda w: plan.design.settings.large.rows),
            repeats=plan.config.polynomial.repeats,
            contest=planned(lambda w: plain(plan.contest)),
        ),
    message:
        "fit the polynomials"
    script:
        SCRIPTS / "regress.py"


rule polynomial_states:
    input:
        origin=ORIGIN,
    output:
        table=ROOT / "tables/polynomial_states.csv",
    log:
        ROOT / "logs/polynomial-states.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **tracked(
            "tabulate.py",
            seed=plan.config.seeds[0],
        ),
    message:
        "fit the polynomials for the sliders"
    script:
        SCRIPTS / "tabulate.py"


rule ten_points:
    input:
        origin=ORIGIN,
    output:
        table=ROOT / "tables/ten_points.csv",
    log:
        ROOT / "logs/ten-points.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **tracked("interpolate.py"),
    message:
        "fit the chapter's ten points"
    script:
        SCRIPTS / "interpolate.py"
