# A real, smaller report in about a minute: the exact replay, one seed of the five variants, and
# the polynomial study. One seed gives no intervals, so the claims across seeds are not run.
studies: [replay, variants, polynomial]
seeds: [1]
polynomial: {repeats: 20}
