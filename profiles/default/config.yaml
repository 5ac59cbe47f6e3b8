cores: all
scheduler: greedy  # the solver would only add delays
rerun-incomplete: true  # so that the same command goes on after a crash
