rule draw:
    """A group at a time, since Matplotlib takes longer to load than to draw a figure."""
    input:
        files=planned(lambda w: plan.files(*plan.part(w.part).evidence, of=w.part)),
    output:
        folder=directory(ROOT / "parts/{part}/figures"),
    log:
        ROOT / "logs/draw-{part}.log",
    conda:
        ENVIRONMENT
    resources:
        **FOR_TABLES,
    params:
        **tracked(
            "draw.py",
            "report/figures",
            charts=planned(lambda w: plain(plan.design.charts[w.part])),
        ),
    message:
        "draw the figures of {wildcards.part}"
    script:
        SCRIPTS / "draw.py"


rule figure:
    input:
        folder=planned(lambda w: ROOT / "parts" / plan.chart(w.figure)[0] / "figures"),
    output:
        svg=report(
            str(ROOT / "figures/{figure}.svg"),
            caption="../report/figure.rst",
            category="Figures",
            labels={"figure": "{figure}"},
        ),
        png=ROOT / "figures/{figure}.png",
        csv=ROOT / "figures/{figure}.csv",
    log:
        ROOT / "logs/figures/{figure}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        caption=planned(lambda w: plan.chart(w.figure)[1].caption),
        into=subpath(output.svg, parent=True),
    message:
        "put the figures in place"
    shell:
        "cp {input.folder:q}/{wildcards.figure:q}.* {params.into:q} 2>{log:q}"


rule page:
    input:
        tables=planned(behind_the_page),
        figures=planned(lambda w: plan.shown("figures/*.svg")),
        efforts=planned(
            lambda w: plan.files("*/effort.json", "polynomial/effort.json", "models/effort.json")
        ),
        facts=planned(lambda w: FACTS if plan.design.training or plan.design.has_headline else []),
    output:
        pages=[temp(ROOT / "drafts" / name) for name in plan.pages],
        provenance=temp(ROOT / "drafts/provenance.json"),
        summary=temp(ROOT / "drafts/summary.txt"),
        settings=ROOT / "data/config.yaml",
    log:
        ROOT / "logs/page.log",
    conda:
        ENVIRONMENT
    resources:
        **FOR_TABLES,
    params:
        **tracked(
            "render.py",
            claims=planned(all_claims),
            design=planned(lambda w: plain(plan.design)),
            config=loading.shown(plan.config),
            changes=loading.changes(plan.config),
            given=plan.config.model_dump(mode="json", exclude={"sources"}, exclude_unset=True),
            reference=read_json(file) if (file := REFERENCE / "checksums.json").exists() else {},
        ),
    message:
        "write the report"
    script:
        SCRIPTS / "render.py"


# Snakemake deletes a rule's outputs before it runs. So the long jobs write drafts, and these two
# move them into place. Each has one plain output, whose absence shows that it did not finish.
rule publish_model:
    input:
        drafts=[ROOT / "drafts/model.npz"],
        reminder=planned(lambda w: folder.reminder(ROOT / "model.npz")),
    output:
        files=[update(str(ROOT / "model.npz"))],
        receipt=ROOT / "parts/model.sha256",
    log:
        ROOT / "logs/publish-model.log",
    localrule: True
    conda:
        ENVIRONMENT
    message:
        "put the model in place"
    script:
        SCRIPTS / "publish.py"


rule publish:
    input:
        drafts=[ROOT / "drafts" / name for name in (*plan.pages, "provenance.json")],
        summary=ROOT / "drafts/summary.txt",
        reminders=planned(lambda w: [folder.reminder(ROOT / name) for name in plan.pages]),
        model=planned(
            lambda w: (
                [ROOT / "model.npz", ROOT / "parts/model.sha256"] if plan.design.has_model else []
            )
        ),
    output:
        files=[
            *(
                report(
                    update(str(ROOT / name)),
                    caption="../report/page.rst",
                    category="Report",
                    labels={"page": name},
                )
                for name in plan.pages
            ),
            update(str(ROOT / "provenance.json")),
        ],
        receipt=ROOT / "summary.txt",
    log:
        ROOT / "logs/publish.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        stale=lambda wildcards, output: plain(folder.stale(ROOT, {*plan.shown(), plan.store})),
    message:
        "put the report in place"
    script:
        SCRIPTS / "publish.py"
