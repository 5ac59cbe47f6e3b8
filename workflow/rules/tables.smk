rule conclude:
    """One part's piece of a table of choices, comparisons, diagnoses or learning curves."""
    input:
        files=planned(lambda w: plan.files(*plan.part(w.part).pieces[w.table], of=w.part)),
    output:
        table=ROOT / "parts/{part}/{table}.csv",
    log:
        ROOT / "logs/conclude-{part}-{table}.log",
    wildcard_constraints:
        table="selection|comparisons|diagnosis|learning_curves",
    priority: URGENT
    conda:
        ENVIRONMENT
    resources:
        **FOR_TABLES,
    params:
        **tracked(
            "conclude",
            name="{table}",
            intervals=planned(lambda w: plan.design.intervals),
            baselines=planned(lambda w: plan.baselines(w.part)),
            target_error=plan.config.target_error,
        ),
    message:
        "work out the {wildcards.table} of {wildcards.part}"
    script:
        SCRIPTS / "conclude.py"


rule merge:
    input:
        pieces=planned(lambda w: plan.pieces(w.table)),
        origin=ORIGIN,
    output:
        table=report(
            str(ROOT / "tables/{table}.csv"),
            caption="../report/table.rst",
            category="Tables",
            labels={"table": "{table}"},
        ),
    log:
        ROOT / "logs/merge-{table}.log",
    wildcard_constraints:
        table="|".join(folder.MERGED),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        **tracked(
            "merge.py",
            name="{table}",
        ),
    message:
        "write the tables"
    script:
        SCRIPTS / "merge.py"


rule verdicts:
    input:
        files=planned(behind_the_claims),
        origin=ORIGIN,
    output:
        verdicts=report(
            str(ROOT / "tables/claims.csv"),
            caption="../report/claims.rst",
            category="Tables",
            labels={"table": "claims"},
        ),
    log:
        ROOT / "logs/verdicts.log",
    conda:
        ENVIRONMENT
    resources:
        **FOR_TABLES,
    params:
        **tracked(
            "judge",
            claims=planned(all_claims),
            sizes=planned(
                lambda w: {s: getattr(plan.design.settings, s).rows for s in ("small", "large")}
            ),
            intervals=planned(lambda w: plan.design.intervals),
        ),
    message:
        "judge the claims"
    script:
        SCRIPTS / "judge.py"
