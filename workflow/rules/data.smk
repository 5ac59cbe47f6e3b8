if pipeline.downloads():

    rule download:
        """On the submitting host, since compute nodes often have no network."""
        output:
            pipeline.downloads(),
        log:
            layout.log("download"),
        localrule: True
        conda:
            ENVIRONMENT
        params:
            python=python,
            # Taking `output` keeps a change of sources from causing a rerun.
            task=lambda wildcards, output: task(
                "data.jobs:download", (), name=plan.config.dataset, sources=plan.config.sources
            ),
        message:
            "fetch and verify the data"
        shell:
            JOB


rule prepare:
    """Read, split and encode."""
    input:
        pipeline.downloads(),
        pipeline.records_began(),
    output:
        layout.data("all.npz"),
        layout.data("facts.json"),
    log:
        layout.log("prepare"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.resource("mem_mb", "read"),
        runtime=pipeline.resource("runtime", "read"),
    params:
        python=python,
        task=call("data.jobs:prepare", ("data",), source=pipeline.source, origin=pipeline.origin),
    message:
        "read and split the data"
    shell:
        JOB


rule subset:
    input:
        layout.data("all.npz"),
    output:
        layout.subset("{rows}"),
    log:
        layout.log("subset-{rows}"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.resource("mem_mb", "copy"),
        runtime=pipeline.resource("runtime", "copy"),
    params:
        python=python,
        task=lambda wildcards: task("data.jobs:extract", (), split="train", rows=wildcards.rows),
    message:
        "build the subset of {wildcards.rows} rows"
    shell:
        JOB


rule held_out:
    input:
        layout.data("all.npz"),
    output:
        layout.held_out("{split}"),
    log:
        layout.log("held-out-{split}"),
    conda:
        ENVIRONMENT
    resources:
        mem_mb=pipeline.resource("mem_mb", "copy"),
        runtime=pipeline.resource("runtime", "copy"),
    params:
        python=python,
        task=lambda wildcards: task("data.jobs:extract", (), split=wildcards.split),
    message:
        "build the {wildcards.split} set"
    shell:
        JOB
