FIGURES = by_study(plan)
CONCLUSIONS = pipeline.tables("selection", "comparisons", "diagnosis", "learning_curves", "claims")


for study, figures in FIGURES.items():

    rule:
        name:
            f"figures_{study}"
        input:
            pipeline.measurements(),
            CONCLUSIONS,
        output:
            [
                report(
                    str(layout.figure(figure.name, "svg")),
                    caption=f"../report/{study}.rst",
                    category=f"Study: {study}",
                    labels={"figure": figure.name, "shows": figure.caption},
                )
                for figure in figures
            ],
            [layout.figure(figure.name, "png") for figure in figures],
        log:
            layout.log(f"figures-{study}"),
        conda:
            ENVIRONMENT
        resources:
            mem_mb=pipeline.resource("mem_mb", "tables"),
            runtime=pipeline.resource("runtime", "tables"),
        params:
            python=python,
            task=call("figures.draw:draw", ("figures", "tables"), plan=plan, study=study),
        message:
            f"draw the figures of {study}"
        shell:
            JOB


rule page:
    input:
        pipeline.measurements(),
        CONCLUSIONS,
        layout.data("effort.json"),
        [layout.figure(f.name, "svg") for figures in FIGURES.values() for f in figures],
    output:
        report(
            str(layout / "report.html"),
            caption="../report/page.rst",
            category="Report",
            labels={"page": "the full report"},
        ),
        layout / "provenance.json",
        layout / "summary.txt",
    log:
        layout.log("report"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.resource("mem_mb", "tables"),
        runtime=pipeline.resource("runtime", "tables"),
    params:
        python=python,
        task=call("report.render:render", ("report", "tables", "figures/catalog.py"), plan=plan),
    message:
        "write the report"
    shell:
        JOB
