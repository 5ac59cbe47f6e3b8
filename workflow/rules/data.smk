if plan.named:

    rule download:
        """On the submitting host, since compute nodes often have no network."""
        output:
            idx=IDX,
        log:
            ROOT / "logs/download.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            dataset=plan.source.dataset,
            # A function of `output` is not tracked: every source gives the same bytes.
            sources=lambda wildcards, output: plan.config.sources,
        message:
            "fetch and verify the data"
        script:
            SCRIPTS / "download.py"


checkpoint prepare:
    """The plan for a user's data waits for this, since it depends on the size and the target."""
    input:
        idx=IDX,
        dataset=planned(lambda w: users_file("dataset")),
        validation_dataset=planned(lambda w: users_file("validation_dataset")),
        test_dataset=planned(lambda w: users_file("test_dataset")),
        reminder=planned(lambda w: folder.reminder(FACTS)),
    output:
        facts=FACTS,
        encoder=ROOT / "data/encoder.json",
        final_encoder=FINAL_ENCODER,
        folds=FOLDS,
    log:
        ROOT / "logs/prepare.log",
    conda:
        ENVIRONMENT
    resources:
        **request(lambda w: resources.for_reading(IDX or OWN_FILES)),
    params:
        **tracked(
            "prepare.py",
            source=plain(plan.source),
            stamps=lambda w: [] if plan.named else stamps(*OWN_FILES),
        ),
        owner=lambda wildcards, output: plain(plan.owner),
    message:
        "read and split the data"
    script:
        SCRIPTS / "prepare.py"


rule reserve:
    """Every job that leaves a result waits for this."""
    input:
        facts=planned(lambda w: [] if plan.is_known else plan.facts_file()),
        reminder=planned(lambda w: folder.reminder(ORIGIN)),
    output:
        origin=ORIGIN,
    log:
        ROOT / "logs/reserve.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        owner=planned(lambda w: plain(plan.origin)),
    message:
        "reserve the results folder"
    script:
        SCRIPTS / "reserve.py"


# Snakemake deletes only the outputs of the jobs that it plans. After the data or the config have
# changed, the stored runs are not among those. So for this one command, a rule claims them all.
LEFTOVERS = [ROOT / "leftovers"] if any(w.startswith("--delete-a") for w in sys.argv) else []
if LEFTOVERS:

    rule leftovers:
        output:
            LEFTOVERS,
            folder.written(ROOT),
