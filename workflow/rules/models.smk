rule compete:
    """In one job, since its libraries take longer to load than a small table takes to fit."""
    input:
        facts=FACTS,
        folds=FOLDS,
        selection=planned(lambda w: plan.files("chosen/predictions.npz")),
        origin=ORIGIN,
    output:
        predictions=ROOT / "parts/models/predictions.npz",
        outcome=ROOT / "parts/models/outcome.json",
        effort=ROOT / "parts/models/effort.json",
        importance=ROOT / "tables/importance.csv",
        remedies=ROOT / "tables/remedies.csv",
    log:
        ROOT / "logs/compete.log",
    conda:
        ENVIRONMENT
    threads: CONTEST_THREADS
    resources:
        **FOR_CONTEST,
    params:
        **tracked("compete.py", contest=planned(contest)),
    message:
        "fit the models, choose one, and try the remedies"
    script:
        SCRIPTS / "compete.py"


rule evaluate:
    input:
        facts=FACTS,
        folds=FOLDS,
        origin=ORIGIN,
    output:
        predictions=ROOT / "parts/estimators/{estimator}/predictions.npz",
        evaluation=ROOT / "parts/estimators/{estimator}/evaluation.json",
    log:
        ROOT / "logs/estimators/{estimator}.log",
    conda:
        ENVIRONMENT
    threads: CONTEST_THREADS
    resources:
        **FOR_CONTEST,
    params:
        **tracked(
            "evaluate.py",
            estimator=planned(lambda w: plain(estimator(w))),
            code=planned(code_of_estimator),
            contest=planned(contest),
        ),
    message:
        "fit your estimator {params.estimator[name]}"
    script:
        SCRIPTS / "evaluate.py"


rule estimate:
    input:
        files=planned(behind_the_headline),
    output:
        tables=[ROOT / f"tables/{name}.csv" for name in ESTIMATED],
        reference=ROOT / "parts/models/reference.json",
        worst=ROOT / "parts/models/worst.json",
    log:
        ROOT / "logs/estimate.log",
    priority: URGENT
    conda:
        ENVIRONMENT
    resources:
        **FOR_TABLES,
    params:
        **tracked(
            "estimate",
            target_error=plan.config.target_error,
        ),
    message:
        "estimate the score on new rows"
    script:
        SCRIPTS / "estimate.py"


rule model:
    input:
        files=planned(behind_the_model),
        encoder=planned(encoder_of_the_model),
    output:
        model=temp(ROOT / "drafts/model.npz"),
    log:
        ROOT / "logs/model.log",
    priority: URGENT
    conda:
        ENVIRONMENT
    resources:
        **FOR_ONE_FIT,
    params:
        **tracked("save.py", contest=planned(lambda w: plain(plan.contest))),
    message:
        "make the winning model"
    script:
        SCRIPTS / "save.py"
