# Every key, with its default. A config of your own needs only the keys that it changes.
# `auto` means the chapter's setting on MNIST, and one that suits the data otherwise.

dataset: mnist  # mnist, fashion-mnist, or a path: a table, an .npz, or a folder of IDX files
label: null  # the target column of a table
classes: []  # keep only these classes, such as [3, 8]
name: auto  # results go to results/<name>/; auto is the data set's name, the file's stem, or cited
sources: [mirrors, package-index]  # of a named data set, tried in order; URLs and folders work too

studies: auto  # any of experiments, replay, variants, chapter, selection, polynomial, capacity,
               # and models; auto is all that suit the data, but on a table only models and those
               # whose keys you change. Or cited, alone: the larger networks that the chapter cites
seeds: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
seed_counts:  # the side studies take this many of the first seeds; a verdict needs five
  chapter: 5
  small_sweeps: 2  # validation curves on the small subset
  large_sweeps: 2  # those on the large subset, learning curves, and the learning rate
  comparison: 5  # the methods, each at its chosen setting
  capacity: 5
  cited: 5
svm: false  # add the chapter's slow comparison with a support vector machine to the replay
cited_recipes: short  # ours; or full, for the papers' own schedules

experiments: {}  # your own: a name, then any trainer parameters, and `rows` for one size only
#   both: {l2: 5, dropout: 0.2}
#   decay: {rows: 1000, l2: [1, 10, 50]}
claims: []  # your own hypotheses, judged across seeds
#   - id: both-help
#     statement: L2 with dropout beats the baseline on the small subset.
#     higher: "experiments/both/small: test_accuracy"
#     lower: "experiments/baseline/small: test_accuracy"

# The study `models`, which finds the best model for your own data.
families: auto  # those that compete: any of linear, polynomial, network, gradient-boosting
remedies: []  # for the chosen model: fewer-columns, more-terms, stronger-penalty, weaker-penalty
refit: auto  # false keeps each model to its training rows, and saves fold 0's; auto is true,
             # unless polynomial.degree is set
estimators: {}  # your own scikit-learn models, put through the same folds
#   forest: {import: sklearn.ensemble.RandomForestClassifier, grid: {min_samples_leaf: [1, 3, 10]}}
#   mine: {import: "my_models.py:build", params: {depth: 3}}

subsets:  # the first `rows` training rows. On MNIST, `auto` is:
  small: {rows: auto, epochs: auto, l2: auto, l1: auto}  # 1000, 400, rows / 10000, and l1 as l2
  large: {rows: auto, epochs: auto, l2: auto, l1: auto}  # 50000, 30, rows / 10000, and l1 as l2

network:
  hidden: auto  # the width of each hidden layer: [30] on MNIST, and [100] on a small table
  init: auto  # large (on MNIST) or scaled
  cost: cross-entropy  # which under softmax is the log-likelihood cost; or quadratic
  learning_rate: auto  # 0.5 on MNIST; otherwise the best of grids.learning_rate on validation data
  batch_size: auto  # 10; on a table, the competing network has its own for each `auto` here
  activation: auto  # of the hidden units: sigmoid (on pixels), tanh, or relu (on a table)
  output: auto  # sigmoid (on pixels) or softmax (on a table)
  init_sd: null  # in place of init: the starting weights' standard deviation, with biases of 0
  momentum: auto  # 0; μ in v ← μv − η∇C, w ← w + v
  momentum_ramp: null  # epochs over which μ rises from 0.5 to momentum; η is then times 1 − μ
  schedule: auto  # constant; or by-epoch; or on-stall of validation accuracy, which ends at η / 128
  schedule_factor: auto  # 0.5; what η is multiplied by when it falls
  schedule_epochs: auto  # 10; the epochs between falls, or those with no new best that make a stall
  max_norm: null  # the greatest length of a hidden unit's incoming weights
  input_dropout: 0  # the share of inputs removed
  dropout_masks: batch  # one mask for each batch; or example
  rotation: 0  # for images, afresh each epoch: turn by up to this many degrees,
  zoom: 0  # scale by up to this share,
  shift: 0  # move by up to this many pixels,
  elastic: 0  # and warp by a smooth random field times this α
  elastic_sigma: 4  # σ of that field's smoothing, in pixels
  label_noise: 0  # the share of training labels that are drawn afresh, once for each seed
  precision: auto  # float64; or float32, which is up to twice as quick and keeps seven digits

variants: [baseline, l1, l2, dropout, early-stop]
dropout: 0.5  # the share of hidden units removed for each batch
patience: auto  # epochs with no new best validation accuracy before an early stop; 10 on MNIST

grids:  # the candidates of model selection
  penalty: [0, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24]  # λ
  dropout: [0, 0.1, 0.2, 0.3, 0.5]
  width: [2, 5, 10, 30, 100]
  learning_rate: [0.01, 0.03, 0.1, 0.3, 1.0, 3.0]

polynomial:
  repeats: 100  # fresh draws of the synthetic data
  max_terms: 500  # on your own columns, the degree rises only while the terms stay within this
  degree: auto  # or one degree for your own columns, fitted just as the lecture has it

target_error: null  # the error that you know to be attainable; diagnosis measures against it

# How to split and score your own data.
group: auto  # none, or the column whose rows must stay on one side of every split
time: auto  # none, or the column that orders the rows
folds: auto  # how often the 60/20/20 split is rotated: 5 on a small table; 1 is a single split
metric: auto  # accuracy, balanced-accuracy or auc; rmse for a continuous target
validation_dataset: null  # a file that holds the validation rows
test_dataset: null  # a file that holds the test rows
split_seed: 0

# How to read it. An error message names the key if one is needed.
task: auto  # classification or regression
ignore: []  # columns to leave out
keep: []  # columns to use as they are, even if a check would leave them out or split by them
categorical: []  # columns that are categories, whatever they look like
missing: []  # further codes that mean an empty cell, such as [-200, unknown]
sheet: null  # of a workbook that has several
encoding: null  # such as cp1252
decimal: null  # "." or ","
header: null  # whether the first row names the columns
