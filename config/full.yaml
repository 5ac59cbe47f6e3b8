# Thirty seeds for every study, and the comparison with a support vector machine.
seeds: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
        16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30]
seed_counts: {chapter: 30, small_sweeps: 30, large_sweeps: 30, comparison: 30}
svm: true
