# Every number and claim of the default run, under its section of the report. docs/experiments.md has
# the forms of a claim, and stages/judge/ the rules. Only these have:
#
#   source        chapter, cited (a paper that it cites), lecture, or ours (a question that we ask).
#                 A statement says no more than its source does; the measure is always ours
#   replay        the quantity in the author's own run; `chaotic` if that cannot be repeated
#   digest        the SHA-256 of the author's values, as whole numbers joined by commas
#   epoch         where the author's run has the published value
#   follows_from  marks a number that is only arithmetic on others, and is not counted again
#
# "Little" means half a point of accuracy throughout, or a tenth of a regression error.

The cross-entropy cost:
  - id: quadratic-30
    source: chapter
    statement: With the quadratic cost and η = 3, 30 hidden units peak here (his best of three runs).
    published: "95.42"
    best_of: 3
    seeds: "chapter/quadratic/50000: peak_test_accuracy"
  - id: cross-entropy-30
    source: chapter
    statement: With cross-entropy, 30 hidden units peak at this test accuracy.
    published: "95.49"
    seeds: "variants/baseline/50000: peak_test_accuracy"
  - id: quadratic-100
    source: chapter
    statement: With the quadratic cost, 100 hidden units peak here (his best of three runs).
    published: "96.59"
    best_of: 3
    seeds: "chapter/quadratic-100/50000: peak_test_accuracy"
  - id: cross-entropy-100
    source: chapter
    statement: With cross-entropy, 100 hidden units peak at this test accuracy.
    published: "96.82"
    seeds: "chapter/cross-entropy-100/50000: peak_test_accuracy"
  - id: costs-close-30
    source: chapter
    statement: With 30 hidden units, the two costs give about the same accuracy.
    alike: ["chapter/cross-entropy/50000: peak_test_accuracy", "chapter/quadratic/50000: peak_test_accuracy"]
    within: 0.5
  - id: cross-entropy-beats-quadratic-30
    source: ours
    statement: Cross-entropy beats the quadratic cost with 30 hidden units.
    follows_from: costs-close-30
    higher: "chapter/cross-entropy/50000: peak_test_accuracy"
    lower: "chapter/quadratic/50000: peak_test_accuracy"
  - id: cross-entropy-beats-quadratic-100
    source: ours
    statement: Cross-entropy beats the quadratic cost with 100 hidden units.
    higher: "chapter/cross-entropy-100/50000: peak_test_accuracy"
    lower: "chapter/quadratic-100/50000: peak_test_accuracy"

Overfitting:
  - id: baseline-1000-peak
    source: chapter
    statement: On 1,000 images, test accuracy peaks at this value.
    published: "82.27"
    replay: "replay/baseline/1000: peak_test_accuracy"
    seeds: "variants/baseline/1000: peak_test_accuracy"
  - id: baseline-1000-training
    source: chapter
    statement: On 1,000 images, training accuracy reaches this value.
    published: "100"
    replay: "replay/baseline/1000: peak_train_accuracy"
    seeds: "variants/baseline/1000: peak_train_accuracy"
  - id: baseline-1000-gap
    source: chapter
    statement: On 1,000 images, the training and test peaks lie this many points apart.
    published: "17.73"
    follows_from: the two peaks
    replay: "replay/baseline/1000: peak_train_accuracy - peak_test_accuracy"
    seeds: "variants/baseline/1000: peak_train_accuracy - peak_test_accuracy"
  - id: baseline-1000-turn
    source: chapter
    statement: On 1,000 images, the test cost is lowest at this epoch.
    published: "15"
    replay: "replay/baseline/1000: lowest_test_cost_epoch"
    seeds: "variants/baseline/1000: lowest_test_cost_epoch"
    unit: epochs
  - id: baseline-1000-plateau
    source: chapter
    statement: From epoch 280 on, test accuracy hovers near this value.
    published: "82.2"
    replay: "replay/baseline/1000: mean_test_accuracy_from_280"
    seeds: "variants/baseline/1000: mean_test_accuracy_from_280"
  - id: baseline-1000-flat
    source: chapter
    statement: Training on after epoch 280 does little for test accuracy.
    alike: ["variants/baseline/1000: test_accuracy", "variants/baseline/1000: test_accuracy_at_280"]
    within: 0.5
  - id: baseline-1000-curve
    source: chapter
    statement: The test counts of all 400 epochs on 1,000 images.
    digest: 1cfdf0b72a7a8fcc4d048aabda4e3e1453c0bf0caf2f44c355affb237c8d8662
    replay: "replay/baseline/1000: test_counts"
  - id: baseline-50000-peak
    source: chapter
    statement: On 50,000 images, test accuracy peaks at this value.
    published: "95.33"
    epoch: 25
    chaotic: true
    replay: "replay/baseline/50000: peak_test_accuracy"
    seeds: "variants/baseline/50000: peak_test_accuracy"
  - id: baseline-50000-training
    source: chapter
    statement: On 50,000 images, training accuracy peaks at this value.
    published: "97.86"
    epoch: 30
    chaotic: true
    replay: "replay/baseline/50000: peak_train_accuracy"
    seeds: "variants/baseline/50000: peak_train_accuracy"
  - id: baseline-50000-gap
    source: chapter
    statement: On 50,000 images, the training and test peaks lie this many points apart.
    published: "2.53"
    follows_from: the two peaks
    chaotic: true
    replay: "replay/baseline/50000: peak_train_accuracy - peak_test_accuracy"
    seeds: "variants/baseline/50000: peak_train_accuracy - peak_test_accuracy"
  - id: more-data-narrows-gap
    source: chapter
    statement: The gap between training and test accuracy is wider on 1,000 images than on 50,000.
    higher: "variants/baseline/1000: train_accuracy - test_accuracy"
    lower: "variants/baseline/50000: train_accuracy - test_accuracy"
  - id: fewer-parameters
    source: ours
    statement: On 1,000 images, 100 hidden units leave a wider gap than 10 do.
    higher: "chapter/width-100/1000: train_accuracy - test_accuracy"
    lower: "chapter/width-10/1000: train_accuracy - test_accuracy"

Regularization:
  - id: l2-1000-peak
    source: chapter
    statement: With L2 (λ = 0.1) on 1,000 images, test accuracy peaks at this value.
    published: "87.10"
    replay: "replay/l2/1000: peak_test_accuracy"
    seeds: "variants/l2/1000: peak_test_accuracy"
  - id: l2-1000-curve
    source: chapter
    statement: The test counts of all 400 epochs with L2 on 1,000 images.
    digest: e94223d8f5de944cee82199df245f42a98bf262b08ff62edfa612322bce0ed45
    replay: "replay/l2/1000: test_counts"
  - id: l2-50000-peak
    source: chapter
    statement: With L2 (λ = 5) on 50,000 images, test accuracy peaks at this value.
    published: "96.49"
    replay: "replay/l2/50000: peak_test_accuracy"
    seeds: "variants/l2/50000: peak_test_accuracy"
  - id: l2-50000-curve
    source: chapter
    statement: The test counts of all 30 epochs with L2 on 50,000 images.
    digest: f70795af75e375d99054e444b54164eecce6f0f724c2939661dbf68c99d65347
    replay: "replay/l2/50000: test_counts"
  - id: l2-50000-gap
    source: chapter
    statement: With L2 on 50,000 images, the training and test peaks lie under one point apart.
    higher: 1
    lower: "variants/l2/50000: peak_train_accuracy - peak_test_accuracy"
  - id: l2-helps-1000
    source: chapter
    statement: L2 raises test accuracy on 1,000 images.
    higher: "variants/l2/1000: test_accuracy"
    lower: "variants/baseline/1000: test_accuracy"
  - id: l2-helps-50000
    source: chapter
    statement: L2 raises test accuracy on 50,000 images.
    higher: "variants/l2/50000: test_accuracy"
    lower: "variants/baseline/50000: test_accuracy"
  - id: l2-narrows-gap
    source: chapter
    statement: On 50,000 images, L2 narrows the gap between training and test accuracy.
    higher: "variants/baseline/50000: train_accuracy - test_accuracy"
    lower: "variants/l2/50000: train_accuracy - test_accuracy"
  - id: l2-keeps-rising
    source: chapter
    statement: With L2 on 1,000 images, test accuracy is still rising late in the 400 epochs.
    higher: "variants/l2/1000: test_accuracy"
    lower: "variants/l2/1000: test_accuracy_at_280"
  - id: l2-shrinks-weights
    source: chapter
    statement: L2 makes the weights smaller.
    higher: "variants/baseline/1000: weight_rms"
    lower: "variants/l2/1000: weight_rms"
  - id: l2-steadies-1000
    source: chapter
    statement: L2 makes runs vary less from seed to seed, here on 1,000 images.
    higher: "variants/baseline/1000: abs(test_accuracy - test_accuracy.median())"
    lower: "variants/l2/1000: abs(test_accuracy - test_accuracy.median())"
  - id: l2-steadies-50000
    source: chapter
    statement: L2 makes runs vary less from seed to seed, here on 50,000 images.
    higher: "variants/baseline/50000: abs(test_accuracy - test_accuracy.median())"
    lower: "variants/l2/50000: abs(test_accuracy - test_accuracy.median())"
  - id: unscaled-lambda
    source: chapter
    statement: A λ left at 0.1 does little on 50,000 images.
    alike: ["chapter/l2-unscaled/50000: test_accuracy", "chapter/baseline/50000: test_accuracy"]
    within: 0.5
  - id: l2-100
    source: chapter
    statement: With L2 and 100 hidden units, validation accuracy peaks at this value.
    published: "97.92"
    seeds: "chapter/l2-100/50000: peak_validation_accuracy"
  - id: l2-100-slow
    source: chapter
    statement: With L2, 100 hidden units, η = 0.1 and 60 epochs, validation accuracy peaks here.
    published: "98.04"
    seeds: "chapter/l2-100-slow/50000: peak_validation_accuracy"

Why regularization helps:
  - id: l2-calms-outputs
    source: ours
    statement: A slightly disturbed input moves the output further without L2 than with it.
    higher: "chapter/baseline/1000: sensitivity"
    lower: "chapter/l2/1000: sensitivity"
  - id: penalized-biases
    source: chapter
    statement: Penalizing the biases too changes little.
    alike: ["chapter/l2-with-biases/1000: test_accuracy", "chapter/l2/1000: test_accuracy"]
    within: 0.5

L1 regularization:
  - id: l1-many-near-zero
    source: chapter
    statement: L1 drives many weights towards zero, here under 0.01 and compared with L2.
    higher: "variants/l1/1000: near_zero_share"
    lower: "variants/l2/1000: near_zero_share"
  - id: l1-few-large
    source: chapter
    statement: L1 concentrates the weight in a few connections, here compared with L2.
    higher: "variants/l1/1000: largest_share"
    lower: "variants/l2/1000: largest_share"

Dropout:
  - id: dropout-helps-1000
    source: ours
    statement: Dropout raises the test accuracy of 30 hidden units on 1,000 images.
    higher: "variants/dropout/1000: test_accuracy"
    lower: "variants/baseline/1000: test_accuracy"
  - id: dropout-helps-50000
    source: ours
    statement: Dropout raises the test accuracy of 30 hidden units on 50,000 images.
    higher: "variants/dropout/50000: test_accuracy"
    lower: "variants/baseline/50000: test_accuracy"
  - id: dropout-helps-100
    source: ours
    statement: Dropout raises the test accuracy of 100 hidden units on 1,000 images.
    higher: "chapter/dropout-100/1000: test_accuracy"
    lower: "chapter/width-100/1000: test_accuracy"
  - id: dropout-suits-large
    source: chapter
    statement: Dropout is most useful in large networks, here 100 hidden units against 30.
    higher: ["chapter/dropout-100/1000: test_accuracy", "chapter/width-100/1000: test_accuracy"]
    lower: ["chapter/dropout/1000: test_accuracy", "chapter/baseline/1000: test_accuracy"]
  - id: averaging-helps
    source: ours
    statement: The average of five networks beats a single one.
    higher: "chapter/ensemble/1000: test_accuracy"
    lower: "chapter/baseline/1000: test_accuracy"
  - id: dropout-like-averaging
    source: ours
    statement: Dropout does about as well as the average of five networks.
    alike: ["chapter/dropout/1000: test_accuracy", "chapter/ensemble/1000: test_accuracy"]
    within: 0.5

Early stopping:
  - id: patience-10-too-soon
    source: chapter
    statement: A patience of 10 epochs can stop too soon, here compared with 50 on 1,000 images.
    higher: "chapter/patience-50/1000: test_accuracy"
    lower: "chapter/patience-10/1000: test_accuracy"
  - id: patience-20-helps
    source: chapter
    statement: Going on from a patience of 10 to one of 20 can do better, here on 1,000 images.
    higher: "chapter/patience-20/1000: test_accuracy"
    lower: "chapter/patience-10/1000: test_accuracy"

Expanding the training data:
  - id: expanding-helps
    source: chapter
    statement: Expanding the data reduces overfitting, here by shifting each image one pixel.
    higher: "chapter/shifted/1000: test_accuracy"
    lower: "chapter/baseline/1000: test_accuracy"
  - id: rotations-help
    source: chapter
    statement: Small rotations of the training images help, here of up to 15°, afresh in each epoch.
    higher: "chapter/rotated/1000: test_accuracy"
    lower: "chapter/baseline/1000: test_accuracy"
  - id: shifts-beat-copies
    source: ours
    statement: Shifted images beat copied ones, at an equal number of updates.
    higher: "chapter/shifted/1000: test_accuracy"
    lower: "chapter/copied/1000: test_accuracy"
  - id: copies-do-little
    source: ours
    statement: Copying the same images changes little.
    alike: ["chapter/copied/1000: test_accuracy", "chapter/baseline/1000: test_accuracy"]
    within: 0.5

Big data:
  - id: learning-curve-100
    source: chapter
    statement: The network's validation accuracy on 100 images.
    published: "69.09"
    replay: "replay/learning-curve/100: validation_accuracy"
  - id: learning-curve-200
    source: chapter
    statement: The network's validation accuracy on 200 images.
    published: "76.37"
    replay: "replay/learning-curve/200: validation_accuracy"
  - id: learning-curve-500
    source: chapter
    statement: The network's validation accuracy on 500 images.
    published: "85.29"
    replay: "replay/learning-curve/500: validation_accuracy"
  - id: learning-curve-1000
    source: chapter
    statement: The network's validation accuracy on 1,000 images.
    published: "88.85"
    replay: "replay/learning-curve/1000: validation_accuracy"
  - id: learning-curve-2000
    source: chapter
    statement: The network's validation accuracy on 2,000 images.
    published: "91.27"
    replay: "replay/learning-curve/2000: validation_accuracy"
  - id: learning-curve-5000
    source: chapter
    statement: The network's validation accuracy on 5,000 images.
    published: "93.24"
    replay: "replay/learning-curve/5000: validation_accuracy"
  - id: learning-curve-10000
    source: chapter
    statement: The network's validation accuracy on 10,000 images.
    published: "94.89"
    replay: "replay/learning-curve/10000: validation_accuracy"
  - id: learning-curve-20000
    source: chapter
    statement: The network's validation accuracy on 20,000 images.
    published: "95.85"
    replay: "replay/learning-curve/20000: validation_accuracy"
  - id: learning-curve-50000
    source: chapter
    statement: The network's validation accuracy on 50,000 images.
    published: "95.97"
    replay: "replay/learning-curve/50000: validation_accuracy"
  - id: svm-100
    source: chapter
    statement: The SVM's validation accuracy on 100 images.
    published: "25.07"
    replay: "replay/svm/100: validation_accuracy"
  - id: svm-200
    source: chapter
    statement: The SVM's validation accuracy on 200 images.
    published: "48.93"
    replay: "replay/svm/200: validation_accuracy"
  - id: svm-500
    source: chapter
    statement: The SVM's validation accuracy on 500 images.
    published: "75.13"
    replay: "replay/svm/500: validation_accuracy"
  - id: svm-1000
    source: chapter
    statement: The SVM's validation accuracy on 1,000 images.
    published: "83.87"
    replay: "replay/svm/1000: validation_accuracy"
  - id: svm-2000
    source: chapter
    statement: The SVM's validation accuracy on 2,000 images.
    published: "88.49"
    replay: "replay/svm/2000: validation_accuracy"
  - id: svm-5000
    source: chapter
    statement: The SVM's validation accuracy on 5,000 images.
    published: "91.46"
    replay: "replay/svm/5000: validation_accuracy"
  - id: svm-10000
    source: chapter
    statement: The SVM's validation accuracy on 10,000 images.
    published: "92.45"
    replay: "replay/svm/10000: validation_accuracy"
  - id: svm-20000
    source: chapter
    statement: The SVM's validation accuracy on 20,000 images.
    published: "93.47"
    replay: "replay/svm/20000: validation_accuracy"
  - id: svm-50000
    source: chapter
    statement: The SVM's validation accuracy on 50,000 images.
    published: "94.48"
    replay: "replay/svm/50000: validation_accuracy"
  - id: network-beats-svm
    source: chapter
    statement: In the author's runs, the network beats the SVM at every size.
    higher: "replay/learning-curve/every: validation_accuracy"
    lower: "replay/svm/every: validation_accuracy"
  - id: more-data-beats-algorithm
    source: chapter
    statement: In the author's runs, the SVM on 50,000 images beats the network on 5,000.
    higher: "replay/svm/50000: validation_accuracy"
    lower: "replay/learning-curve/5000: validation_accuracy"

Weight initialization:
  - id: initializers-end-level
    source: chapter
    statement: With 30 hidden units, scaled and large starting weights end about level.
    alike: ["chapter/scaled-init/50000: validation_accuracy", "chapter/large-init/50000: validation_accuracy"]
    within: 0.5
  - id: scaled-init-first-epoch
    source: chapter
    statement: From scaled weights, validation accuracy after one epoch is this.
    published: "92.70"
    replay: "replay/scaled-init-30/50000: first_validation_accuracy"
    seeds: "chapter/scaled-init-first-epoch/50000: validation_accuracy"
  - id: large-init-first-epoch
    source: chapter
    statement: From large weights, validation accuracy after one epoch is this.
    published: "86.43"
    replay: "replay/large-init-30/50000: first_validation_accuracy"
    seeds: "chapter/large-init-first-epoch/50000: validation_accuracy"
  - id: scaled-init-starts-faster
    source: chapter
    statement: Scaled weights are ahead of large ones after one epoch.
    higher: "chapter/scaled-init-first-epoch/50000: validation_accuracy"
    lower: "chapter/large-init-first-epoch/50000: validation_accuracy"
  - id: scaled-init-30-curve
    source: chapter
    statement: The validation counts from scaled weights, 30 hidden units, ending above 96%.
    digest: bffe540a3458f8c68f25054d921e642dd41b9cf4145dace53e45f125f056a537
    replay: "replay/scaled-init-30/50000: validation_counts"
  - id: large-init-30-curve
    source: chapter
    statement: The validation counts from large weights, 30 hidden units, ending above 96%.
    digest: ed628a224bdb35e1018a8649d05c55cad0ffbd969ecb4baf82e7c35585e8a7f0
    replay: "replay/large-init-30/50000: validation_counts"
  - id: scaled-init-100-curve
    source: chapter
    statement: The validation counts from scaled weights, 100 hidden units.
    digest: 4fe80c0200cafa45db6ef4aa2f276e77320700393faf28276050f0fb9939141e
    replay: "replay/scaled-init-100/50000: validation_counts"
  - id: large-init-100-curve
    source: chapter
    statement: The validation counts from large weights, 100 hidden units.
    digest: 6028fc07128870bbc49681339f0398cf262abcec79e0a8f75407d77d3f4b1364
    replay: "replay/large-init-100/50000: validation_counts"

The learning rate:
  - id: rate-0.025-curve
    source: chapter
    statement: The training costs at η = 0.025, which fall smoothly, to eight decimals.
    digest: a9d821dc4757b7202cf3ea328d80cf5478fc74fe77a2a47c67ee568a7dc57177
    replay: "replay/rate-0.025/50000: training_costs"
  - id: rate-0.25-curve
    source: chapter
    statement: The training costs at η = 0.25, which level off, to eight decimals.
    digest: e1ad7e66d6705abc31e7f7284553a70767d8a002b4a37e9d2c27c35bff199397
    replay: "replay/rate-0.25/50000: training_costs"
  - id: rate-2.5-oscillates
    source: chapter
    statement: At η = 2.5 the training cost oscillates, here compared with η = 0.25.
    higher: "chapter/rate-2.5/50000: cost_swing"
    lower: "chapter/rate-0.25/50000: cost_swing"
  - id: halving-helps
    source: chapter
    statement: A falling rate can beat a constant one, here halved at each stall of 10 epochs, on 5,000 images.
    higher: "chapter/halving/5000: test_accuracy"
    lower: "chapter/constant-rate/5000: test_accuracy"

Momentum:
  - id: momentum-speeds-learning
    source: chapter
    statement: Momentum often speeds up learning, here the fall of the training cost in 10 epochs at the same η.
    higher: "chapter/short-steps/5000: train_cost"
    lower: "chapter/momentum/5000: train_cost"
  - id: momentum-beats-long-steps
    source: ours
    statement: Momentum of 0.9 lowers the training cost faster than a rate ten times as high does.
    higher: "chapter/long-steps/5000: train_cost"
    lower: "chapter/momentum/5000: train_cost"

Other units:
  - id: softmax-like-sigmoid
    source: chapter
    statement: Softmax with the log-likelihood cost does much as sigmoid outputs with cross-entropy do, here in test accuracy.
    alike: ["chapter/softmax/5000: test_accuracy", "chapter/sigmoid/5000: test_accuracy"]
    within: 0.5
  - id: tanh-gains-little
    source: chapter
    statement: Tanh units gain little or nothing over sigmoid ones, here less than half a point.
    higher: 0.5
    lower: ["chapter/tanh/5000: test_accuracy", "chapter/sigmoid/5000: test_accuracy"]
  - id: tanh-beats-sigmoid
    source: ours
    statement: Tanh units beat sigmoid ones.
    follows_from: tanh-gains-little
    higher: "chapter/tanh/5000: test_accuracy"
    lower: "chapter/sigmoid/5000: test_accuracy"
  - id: relu-beats-sigmoid
    source: ours
    statement: ReLU units beat sigmoid ones, in one hidden layer of 30.
    higher: "chapter/relu/5000: test_accuracy"
    lower: "chapter/sigmoid/5000: test_accuracy"

Ten points:
  - id: degree-9-fits-better
    source: chapter
    statement: A polynomial of degree 9 fits the ten points better than the line y = 2x does.
    higher: "polynomial/ten-points-line/10: train_error"
    lower: "polynomial/ten-points-degree-9/10: train_error"
  - id: degree-9-runs-off
    source: chapter
    statement: Beyond the ten points the two part ways, here at x = 6.
    higher: "polynomial/ten-points-degree-9/10: value_at_6"
    lower: "polynomial/ten-points-line/10: value_at_6"

# Here a "seed" is a fresh draw of the synthetic data. Errors are compared as log ratios, since a
# few outliers would swamp a mean.
The lecture:
  - id: underfit-errors-close
    source: lecture
    statement: A model that underfits has training and validation errors that are close, here a line.
    alike:
      - "polynomial/curve-line/300: log(validation_error)"
      - "polynomial/curve-line/300: log(train_error)"
    within: 0.1
    unit: &ratio in log error
  - id: underfit-rows-do-not-help
    source: lecture
    statement: More rows do little against underfitting, here twelve times as many for a line.
    alike:
      - "polynomial/curve-line/100: log(validation_error)"
      - "polynomial/curve-line/1200: log(validation_error)"
    within: 0.1
    unit: *ratio
  - id: underfit-add-terms
    source: lecture
    statement: More polynomial terms help against underfitting, here from a line to a cubic.
    higher: "polynomial/degree=1/36: log(validation_error)"
    lower: "polynomial/degree=3/36: log(validation_error)"
    unit: *ratio
  - id: underfit-lower-lambda
    source: lecture
    statement: A lower λ helps against underfitting, here from 10.24 to 0.16.
    higher: "polynomial/lambda=10.24/36: log(validation_error)"
    lower: "polynomial/lambda=0.16/36: log(validation_error)"
    unit: *ratio
  - id: overfit-errors-apart
    source: lecture
    statement: A model that overfits errs more on validation rows, here degree 10 with λ = 0.001 on a dozen points.
    higher: "polynomial/curve-flexible/12: log(validation_error)"
    lower: "polynomial/curve-flexible/12: log(train_error)"
    unit: *ratio
  - id: overfit-add-rows
    source: lecture
    statement: More rows help against overfitting, here from 12 to 100 at degree 10 with λ = 0.001.
    higher: "polynomial/curve-flexible/12: log(validation_error)"
    lower: "polynomial/curve-flexible/100: log(validation_error)"
    unit: *ratio
  - id: overfit-drop-terms
    source: lecture
    statement: Fewer features help against overfitting, here from degree 10 to 3.
    higher: "polynomial/degree=10/36: log(validation_error)"
    lower: "polynomial/degree=3/36: log(validation_error)"
    unit: *ratio
  - id: overfit-raise-lambda
    source: lecture
    statement: A higher λ helps against overfitting, here from 0 to 0.16 at degree 10.
    higher: "polynomial/lambda=0.0/36: log(validation_error)"
    lower: "polynomial/lambda=0.16/36: log(validation_error)"
    unit: *ratio
  - id: choosing-on-test-flatters
    source: lecture
    statement: Choosing on the test rows makes the test error too optimistic.
    higher: "polynomial/chosen-on-test/36: log(fresh_error / test_error)"
    lower: "polynomial/chosen-on-validation/36: log(fresh_error / test_error)"
    unit: *ratio

Width and noisy labels:
  - id: capacity-16-does-not-fit
    source: ours
    statement: With a fifth of 4,000 labels drawn at random, 16 hidden units get under 98% of the training labels right.
    higher: 98
    lower: "capacity/noisy-16/4000: train_accuracy"
  - id: capacity-24-fits
    source: ours
    statement: With those labels, 24 hidden units get over 98% of them right, and so are the first to fit them.
    higher: "capacity/noisy-24/4000: train_accuracy"
    lower: 98
  - id: capacity-peak
    source: ours
    statement: With noisy labels, the test error rises towards the width that first fits them, here from 6 units to 24.
    higher: "capacity/noisy-6/4000: test_accuracy"
    lower: "capacity/noisy-24/4000: test_accuracy"
  - id: capacity-falls-again
    source: ours
    statement: Beyond that width the test error falls again, here from 24 units to 100.
    higher: "capacity/noisy-100/4000: test_accuracy"
    lower: "capacity/noisy-24/4000: test_accuracy"
  - id: capacity-l2-removes-peak
    source: ours
    statement: L2 removes that peak, so that 24 units beat 6.
    higher: "capacity/noisy-l2-24/4000: test_accuracy"
    lower: "capacity/noisy-l2-6/4000: test_accuracy"
  - id: capacity-peak-when-clean
    source: ours
    statement: With clean labels too, the test error rises towards the width that first fits them all, here from 6 units to 16.
    higher: "capacity/clean-6/4000: test_accuracy"
    lower: "capacity/clean-16/4000: test_accuracy"
  - id: random-labels-are-learned
    source: ours
    statement: With all 4,000 labels drawn at random, 100 hidden units still get over 98% of them right.
    higher: "capacity/random-labels/4000: train_accuracy"
    lower: 98
  - id: random-labels-teach-nothing
    source: ours
    statement: That network's test accuracy stays under 13%, where guessing gets 10%.
    higher: 13
    lower: "capacity/random-labels/4000: test_accuracy"
