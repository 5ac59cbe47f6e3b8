# The same networks on the papers' full schedules, of up to 3,000 epochs. This is for a cluster.
studies: [cited]
cited_recipes: full
name: cited-full
