# Written by `make schema` from plan/config.py.
$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Claim:
    additionalProperties: false
    description: A comparison (higher, lower), a likeness (alike, within) or a number
      (published).
    properties:
      id: {minLength: 1, title: Id, type: string}
      statement: {minLength: 1, title: Statement, type: string}
      unit:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        title: Unit
      published:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        title: Published
      digest:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        title: Digest
      replay:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        title: Replay
      chaotic: {default: false, title: Chaotic, type: boolean}
      seeds:
        anyOf:
        - {type: string}
        - {type: 'null'}
        default: null
        title: Seeds
      best_of: {default: 1, minimum: 1, title: Best Of, type: integer}
      higher:
        anyOf:
        - {type: number}
        - {type: string}
        - maxItems: 2
          minItems: 2
          prefixItems:
          - {type: string}
          - {type: string}
          type: array
        - {type: 'null'}
        default: null
        title: Higher
      lower:
        anyOf:
        - {type: number}
        - {type: string}
        - maxItems: 2
          minItems: 2
          prefixItems:
          - {type: string}
          - {type: string}
          type: array
        - {type: 'null'}
        default: null
        title: Lower
      alike:
        anyOf:
        - maxItems: 2
          minItems: 2
          prefixItems:
          - {type: string}
          - {type: string}
          type: array
        - {type: 'null'}
        default: null
        title: Alike
      within: {default: 0.0, minimum: 0, title: Within, type: number}
    required: [id, statement]
    title: Claim
    type: object
  Experiment:
    additionalProperties: false
    properties:
      hidden:
        anyOf:
        - items: {maximum: 20000, minimum: 1, type: integer}
          type: array
        - {maximum: 20000, minimum: 1, type: integer}
        - items:
            anyOf:
            - items: {maximum: 20000, minimum: 1, type: integer}
              type: array
            - {maximum: 20000, minimum: 1, type: integer}
          type: array
        default: null
        title: Hidden
      init:
        anyOf:
        - description: scaled divides normal weights by √inputs; large does not
          enum: [scaled, large]
          type: string
        - items:
            description: scaled divides normal weights by √inputs; large does not
            enum: [scaled, large]
            type: string
          type: array
        default: null
        title: Init
      cost:
        anyOf:
        - description: cross-entropy, which under softmax is the log-likelihood cost,
            or quadratic
          enum: [cross-entropy, quadratic]
          type: string
        - items:
            description: cross-entropy, which under softmax is the log-likelihood
              cost, or quadratic
            enum: [cross-entropy, quadratic]
            type: string
          type: array
        default: null
        title: Cost
      learning_rate:
        anyOf:
        - {description: 'η, the step size', exclusiveMinimum: 0, type: number}
        - items: {description: 'η, the step size', exclusiveMinimum: 0, type: number}
          type: array
        default: null
        title: Learning Rate
      batch_size:
        anyOf:
        - {description: the rows in one step, minimum: 1, type: integer}
        - items: {description: the rows in one step, minimum: 1, type: integer}
          type: array
        default: null
        title: Batch Size
      epochs:
        anyOf:
        - {maximum: 100000, minimum: 1, type: integer}
        - items: {maximum: 100000, minimum: 1, type: integer}
          type: array
        default: null
        title: Epochs
      l1:
        anyOf:
        - {description: 'λ of the penalty λ/n·Σ|w|, for n training rows', minimum: 0,
          type: number}
        - items: {description: 'λ of the penalty λ/n·Σ|w|, for n training rows', minimum: 0,
            type: number}
          type: array
        default: null
        title: L1
      l2:
        anyOf:
        - {description: λ of the penalty λ/2n·Σw², minimum: 0, type: number}
        - items: {description: λ of the penalty λ/2n·Σw², minimum: 0, type: number}
          type: array
        default: null
        title: L2
      dropout:
        anyOf:
        - {description: the share of hidden units that each mask removes, exclusiveMaximum: 1,
          minimum: 0, type: number}
        - items: {description: the share of hidden units that each mask removes, exclusiveMaximum: 1,
            minimum: 0, type: number}
          type: array
        default: null
        title: Dropout
      patience:
        anyOf:
        - anyOf:
          - {minimum: 1, type: integer}
          - {type: 'null'}
          description: stop after this many epochs with no better validation accuracy;
            keep the best
        - {const: 'null'}
        - items:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              description: stop after this many epochs with no better validation accuracy;
                keep the best
            - {const: 'null'}
          type: array
        default: null
        title: Patience
      penalize_biases:
        anyOf:
        - {description: whether the penalties cover the biases too, type: boolean}
        - items: {description: whether the penalties cover the biases too, type: boolean}
          type: array
        default: null
        title: Penalize Biases
      activation:
        anyOf:
        - description: 'of the hidden units: sigmoid, tanh or relu'
          enum: [sigmoid, tanh, relu]
          type: string
        - items:
            description: 'of the hidden units: sigmoid, tanh or relu'
            enum: [sigmoid, tanh, relu]
            type: string
          type: array
        default: null
        title: Activation
      output:
        anyOf:
        - description: 'the output layer: sigmoid or softmax'
          enum: [sigmoid, softmax]
          type: string
        - items:
            description: 'the output layer: sigmoid or softmax'
            enum: [sigmoid, softmax]
            type: string
          type: array
        default: null
        title: Output
      init_sd:
        anyOf:
        - anyOf:
          - {exclusiveMinimum: 0, type: number}
          - {type: 'null'}
          description: 'in place of init: the weights'' standard deviation, with biases
            of 0'
        - {const: 'null'}
        - items:
            anyOf:
            - anyOf:
              - {exclusiveMinimum: 0, type: number}
              - {type: 'null'}
              description: 'in place of init: the weights'' standard deviation, with
                biases of 0'
            - {const: 'null'}
          type: array
        default: null
        title: Init Sd
      momentum:
        anyOf:
        - {description: 'μ in v ← μv − η∇C, w ← w + v', exclusiveMaximum: 1, minimum: 0,
          type: number}
        - items: {description: 'μ in v ← μv − η∇C, w ← w + v', exclusiveMaximum: 1,
            minimum: 0, type: number}
          type: array
        default: null
        title: Momentum
      momentum_ramp:
        anyOf:
        - anyOf:
          - {minimum: 1, type: integer}
          - {type: 'null'}
          description: epochs over which μ rises from 0.5 to momentum; η is then multiplied
            by 1 − μ
        - {const: 'null'}
        - items:
            anyOf:
            - anyOf:
              - {minimum: 1, type: integer}
              - {type: 'null'}
              description: epochs over which μ rises from 0.5 to momentum; η is then
                multiplied by 1 − μ
            - {const: 'null'}
          type: array
        default: null
        title: Momentum Ramp
      schedule:
        anyOf:
        - description: η is constant, or falls by-epoch, or on-stall of validation
            accuracy
          enum: [constant, by-epoch, on-stall]
          type: string
        - items:
            description: η is constant, or falls by-epoch, or on-stall of validation
              accuracy
            enum: [constant, by-epoch, on-stall]
            type: string
          type: array
        default: null
        title: Schedule
      schedule_factor:
        anyOf:
        - {description: what η is multiplied by when it falls, exclusiveMaximum: 1,
          exclusiveMinimum: 0, type: number}
        - items: {description: what η is multiplied by when it falls, exclusiveMaximum: 1,
            exclusiveMinimum: 0, type: number}
          type: array
        default: null
        title: Schedule Factor
      schedule_epochs:
        anyOf:
        - {description: 'the epochs between falls, or those with no new best that
            make a stall', minimum: 1, type: integer}
        - items: {description: 'the epochs between falls, or those with no new best
              that make a stall', minimum: 1, type: integer}
          type: array
        default: null
        title: Schedule Epochs
      max_norm:
        anyOf:
        - anyOf:
          - {exclusiveMinimum: 0, type: number}
          - {type: 'null'}
          description: the greatest length of a hidden unit's incoming weights
        - {const: 'null'}
        - items:
            anyOf:
            - anyOf:
              - {exclusiveMinimum: 0, type: number}
              - {type: 'null'}
              description: the greatest length of a hidden unit's incoming weights
            - {const: 'null'}
          type: array
        default: null
        title: Max Norm
      input_dropout:
        anyOf:
        - {description: the share of inputs that each mask removes, exclusiveMaximum: 1,
          minimum: 0, type: number}
        - items: {description: the share of inputs that each mask removes, exclusiveMaximum: 1,
            minimum: 0, type: number}
          type: array
        default: null
        title: Input Dropout
      dropout_masks:
        anyOf:
        - description: one mask for each batch, or one for each example
          enum: [batch, example]
          type: string
        - items:
            description: one mask for each batch, or one for each example
            enum: [batch, example]
            type: string
          type: array
        default: null
        title: Dropout Masks
      rotation:
        anyOf:
        - {description: turn each image by up to this many degrees, maximum: 180,
          minimum: 0, type: number}
        - items: {description: turn each image by up to this many degrees, maximum: 180,
            minimum: 0, type: number}
          type: array
        default: null
        title: Rotation
      zoom:
        anyOf:
        - {description: scale each image by up to this share, exclusiveMaximum: 1,
          minimum: 0, type: number}
        - items: {description: scale each image by up to this share, exclusiveMaximum: 1,
            minimum: 0, type: number}
          type: array
        default: null
        title: Zoom
      shift:
        anyOf:
        - {description: move each image by up to this many pixels, maximum: 10000,
          minimum: 0, type: number}
        - items: {description: move each image by up to this many pixels, maximum: 10000,
            minimum: 0, type: number}
          type: array
        default: null
        title: Shift
      elastic:
        anyOf:
        - {description: 'α: warp each image by a smooth random field times this',
          maximum: 10000, minimum: 0, type: number}
        - items: {description: 'α: warp each image by a smooth random field times
              this', maximum: 10000, minimum: 0, type: number}
          type: array
        default: null
        title: Elastic
      elastic_sigma:
        anyOf:
        - {description: 'σ, in pixels, of that field''s Gaussian smoothing', exclusiveMinimum: 0,
          maximum: 1000, type: number}
        - items: {description: 'σ, in pixels, of that field''s Gaussian smoothing',
            exclusiveMinimum: 0, maximum: 1000, type: number}
          type: array
        default: null
        title: Elastic Sigma
      rows:
        anyOf:
        - {minimum: 1, type: integer}
        - enum: [small, large]
          type: string
        - items:
            anyOf:
            - {minimum: 1, type: integer}
            - enum: [small, large]
              type: string
          type: array
        default: null
        title: Rows
    title: Experiment
    type: object
  Grids:
    additionalProperties: false
    properties:
      penalty:
        default: [0.0, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12,
          10.24]
        items: {minimum: 0, type: number}
        title: Penalty
        type: array
      dropout:
        default: [0.0, 0.1, 0.2, 0.3, 0.5]
        items: {exclusiveMaximum: 1, minimum: 0, type: number}
        title: Dropout
        type: array
      width:
        default: [2, 5, 10, 30, 100]
        items: {maximum: 20000, minimum: 1, type: integer}
        title: Width
        type: array
      learning_rate:
        default: [0.01, 0.03, 0.1, 0.3, 1.0, 3.0]
        items: {exclusiveMinimum: 0, type: number}
        title: Learning Rate
        type: array
    title: Grids
    type: object
  Network:
    additionalProperties: false
    properties:
      hidden:
        anyOf:
        - anyOf:
          - items: {maximum: 20000, minimum: 1, type: integer}
            type: array
          - {maximum: 20000, minimum: 1, type: integer}
          - {type: 'null'}
        - {const: auto}
        default: auto
        title: Hidden
      init:
        anyOf:
        - anyOf:
          - enum: [scaled, large]
            type: string
          - {type: 'null'}
        - {const: auto}
        default: auto
        title: Init
      cost:
        default: cross-entropy
        description: cross-entropy, which under softmax is the log-likelihood cost,
          or quadratic
        enum: [cross-entropy, quadratic]
        title: Cost
        type: string
      learning_rate:
        anyOf:
        - anyOf:
          - {exclusiveMinimum: 0, type: number}
          - {type: 'null'}
        - {const: auto}
        default: auto
        title: Learning Rate
      batch_size: {default: 10, description: the rows in one step, minimum: 1, title: Batch
          Size, type: integer}
      activation:
        anyOf:
        - anyOf:
          - enum: [sigmoid, tanh, relu]
            type: string
          - {type: 'null'}
        - {const: auto}
        default: auto
        title: Activation
      output:
        anyOf:
        - anyOf:
          - enum: [sigmoid, softmax]
            type: string
          - {type: 'null'}
        - {const: auto}
        default: auto
        title: Output
      init_sd:
        anyOf:
        - anyOf:
          - {exclusiveMinimum: 0, type: number}
          - {type: 'null'}
        - {const: 'null'}
        default: null
        description: 'in place of init: the weights'' standard deviation, with biases
          of 0'
        title: Init Sd
      momentum: {default: 0.0, description: 'μ in v ← μv − η∇C, w ← w + v', exclusiveMaximum: 1,
        minimum: 0, title: Momentum, type: number}
      momentum_ramp:
        anyOf:
        - anyOf:
          - {minimum: 1, type: integer}
          - {type: 'null'}
        - {const: 'null'}
        default: null
        description: epochs over which μ rises from 0.5 to momentum; η is then multiplied
          by 1 − μ
        title: Momentum Ramp
      schedule:
        default: constant
        description: η is constant, or falls by-epoch, or on-stall of validation accuracy
        enum: [constant, by-epoch, on-stall]
        title: Schedule
        type: string
      schedule_factor: {default: 0.5, description: what η is multiplied by when it
          falls, exclusiveMaximum: 1, exclusiveMinimum: 0, title: Schedule Factor,
        type: number}
      schedule_epochs: {default: 10, description: 'the epochs between falls, or those
          with no new best that make a stall', minimum: 1, title: Schedule Epochs,
        type: integer}
      max_norm:
        anyOf:
        - anyOf:
          - {exclusiveMinimum: 0, type: number}
          - {type: 'null'}
        - {const: 'null'}
        default: null
        description: the greatest length of a hidden unit's incoming weights
        title: Max Norm
      input_dropout: {default: 0.0, description: the share of inputs that each mask
          removes, exclusiveMaximum: 1, minimum: 0, title: Input Dropout, type: number}
      dropout_masks:
        default: batch
        description: one mask for each batch, or one for each example
        enum: [batch, example]
        title: Dropout Masks
        type: string
      rotation: {default: 0.0, description: turn each image by up to this many degrees,
        maximum: 180, minimum: 0, title: Rotation, type: number}
      zoom: {default: 0.0, description: scale each image by up to this share, exclusiveMaximum: 1,
        minimum: 0, title: Zoom, type: number}
      shift: {default: 0.0, description: move each image by up to this many pixels,
        maximum: 10000, minimum: 0, title: Shift, type: number}
      elastic: {default: 0.0, description: 'α: warp each image by a smooth random
          field times this', maximum: 10000, minimum: 0, title: Elastic, type: number}
      elastic_sigma: {default: 4.0, description: 'σ, in pixels, of that field''s Gaussian
          smoothing', exclusiveMinimum: 0, maximum: 1000, title: Elastic Sigma, type: number}
    title: Network
    type: object
  PolynomialKeys:
    additionalProperties: false
    properties:
      repeats: {default: 100, maximum: 10000, minimum: 1, title: Repeats, type: integer}
      max_terms: {default: 500, maximum: 10000, minimum: 1, title: Max Terms, type: integer}
      degree:
        anyOf:
        - anyOf:
          - {maximum: 30, minimum: 1, type: integer}
          - {type: 'null'}
        - {const: auto}
        default: auto
        title: Degree
    title: PolynomialKeys
    type: object
  SeedCounts:
    additionalProperties: false
    properties:
      chapter: {default: 5, minimum: 1, title: Chapter, type: integer}
      small_sweeps: {default: 2, minimum: 1, title: Small Sweeps, type: integer}
      large_sweeps: {default: 2, minimum: 1, title: Large Sweeps, type: integer}
      comparison: {default: 5, minimum: 1, title: Comparison, type: integer}
      cited: {default: 5, minimum: 1, title: Cited, type: integer}
    title: SeedCounts
    type: object
  SubsetKeys:
    additionalProperties: false
    properties:
      rows:
        anyOf:
        - anyOf:
          - {minimum: 1, type: integer}
          - {type: 'null'}
        - {const: auto}
        default: auto
        title: Rows
      epochs:
        anyOf:
        - anyOf:
          - {maximum: 100000, minimum: 1, type: integer}
          - {type: 'null'}
        - {const: auto}
        default: auto
        title: Epochs
      l2:
        anyOf:
        - anyOf:
          - {minimum: 0, type: number}
          - {type: 'null'}
        - {const: auto}
        default: auto
        title: L2
      l1:
        anyOf:
        - anyOf:
          - {minimum: 0, type: number}
          - {type: 'null'}
        - {const: auto}
        default: auto
        title: L1
    title: SubsetKeys
    type: object
  Subsets:
    additionalProperties: false
    properties:
      small:
        $ref: '#/$defs/SubsetKeys'
        default: {rows: null, epochs: null, l2: null, l1: null}
      large:
        $ref: '#/$defs/SubsetKeys'
        default: {rows: null, epochs: null, l2: null, l1: null}
    title: Subsets
    type: object
additionalProperties: false
description: The keys of overfitlab. config/README.md explains them.
properties:
  dataset: {default: mnist, minLength: 1, title: Dataset, type: string}
  label:
    anyOf:
    - anyOf:
      - {minLength: 1, type: string}
      - {type: 'null'}
    - {const: 'null'}
    default: null
    title: Label
  name:
    anyOf:
    - anyOf:
      - {minLength: 1, type: string}
      - {type: 'null'}
    - {const: auto}
    default: auto
    title: Name
  sources:
    anyOf:
    - items: {type: string}
      type: array
    - {type: string}
    default: [mirrors, package-index]
    title: Sources
  studies:
    anyOf:
    - anyOf:
      - items:
          enum: [experiments, replay, variants, chapter, selection, polynomial, cited]
          type: string
        type: array
      - enum: [experiments, replay, variants, chapter, selection, polynomial, cited]
        type: string
      - {type: 'null'}
    - {const: auto}
    default: auto
    title: Studies
  seeds:
    default: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
    items: {exclusiveMaximum: 4294967296, minimum: 0, type: integer}
    title: Seeds
    type: array
  seed_counts:
    $ref: '#/$defs/SeedCounts'
    default: {chapter: 5, small_sweeps: 2, large_sweeps: 2, comparison: 5, cited: 5}
  svm: {default: false, title: Svm, type: boolean}
  cited_recipes:
    default: short
    enum: [short, full]
    title: Cited Recipes
    type: string
  experiments:
    additionalProperties: {$ref: '#/$defs/Experiment'}
    default: {}
    title: Experiments
    type: object
  claims:
    default: []
    items: {$ref: '#/$defs/Claim'}
    title: Claims
    type: array
  subsets:
    $ref: '#/$defs/Subsets'
    default:
      small: {epochs: null, l1: null, l2: null, rows: null}
      large: {epochs: null, l1: null, l2: null, rows: null}
  network:
    $ref: '#/$defs/Network'
    default: {hidden: null, init: null, cost: cross-entropy, learning_rate: null,
      batch_size: 10, activation: null, output: null, init_sd: null, momentum: 0.0,
      momentum_ramp: null, schedule: constant, schedule_factor: 0.5, schedule_epochs: 10,
      max_norm: null, input_dropout: 0.0, dropout_masks: batch, rotation: 0.0, zoom: 0.0,
      shift: 0.0, elastic: 0.0, elastic_sigma: 4.0}
  variants:
    anyOf:
    - items: {type: string}
      type: array
    - {type: string}
    default: [baseline, l1, l2, dropout, early-stop]
    title: Variants
  dropout: {default: 0.5, exclusiveMaximum: 1, minimum: 0, title: Dropout, type: number}
  patience:
    anyOf:
    - anyOf:
      - {minimum: 1, type: integer}
      - {type: 'null'}
    - {const: auto}
    default: auto
    title: Patience
  grids:
    $ref: '#/$defs/Grids'
    default:
      penalty: [0.0, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24]
      dropout: [0.0, 0.1, 0.2, 0.3, 0.5]
      width: [2, 5, 10, 30, 100]
      learning_rate: [0.01, 0.03, 0.1, 0.3, 1.0, 3.0]
  polynomial:
    $ref: '#/$defs/PolynomialKeys'
    default: {repeats: 100, max_terms: 500, degree: null}
  target_error:
    anyOf:
    - anyOf:
      - {minimum: 0, type: number}
      - {type: 'null'}
    - {const: 'null'}
    default: null
    title: Target Error
  validation_dataset:
    anyOf:
    - anyOf:
      - {minLength: 1, type: string}
      - {type: 'null'}
    - {const: 'null'}
    default: null
    title: Validation Dataset
  test_dataset:
    anyOf:
    - anyOf:
      - {minLength: 1, type: string}
      - {type: 'null'}
    - {const: 'null'}
    default: null
    title: Test Dataset
  task:
    anyOf:
    - enum: [classification, regression]
      type: string
    - {const: auto, type: string}
    default: auto
    title: Task
  metric:
    anyOf:
    - enum: [accuracy, balanced-accuracy, rmse]
      type: string
    - {const: auto, type: string}
    default: auto
    title: Metric
  ignore:
    anyOf:
    - items: {type: string}
      type: array
    - {type: string}
    default: []
    title: Ignore
  keep:
    anyOf:
    - items: {type: string}
      type: array
    - {type: string}
    default: []
    title: Keep
  categorical:
    anyOf:
    - items: {type: string}
      type: array
    - {type: string}
    default: []
    title: Categorical
  sheet:
    anyOf:
    - anyOf:
      - {minLength: 1, type: string}
      - {type: 'null'}
    - {const: 'null'}
    default: null
    title: Sheet
  encoding:
    anyOf:
    - anyOf:
      - {minLength: 1, type: string}
      - {type: 'null'}
    - {const: 'null'}
    default: null
    title: Encoding
  decimal:
    anyOf:
    - anyOf:
      - enum: [., ',']
        type: string
      - {type: 'null'}
    - {const: 'null'}
    default: null
    title: Decimal
  header:
    anyOf:
    - anyOf:
      - {type: boolean}
      - {type: 'null'}
    - {const: 'null'}
    default: null
    title: Header
  group: {default: auto, minLength: 1, title: Group, type: string}
  time: {default: auto, minLength: 1, title: Time, type: string}
  folds:
    anyOf:
    - anyOf:
      - {maximum: 50, minimum: 1, type: integer}
      - {type: 'null'}
    - {const: auto}
    default: auto
    title: Folds
  split_seed: {default: 0, exclusiveMaximum: 4294967296, minimum: 0, title: Split
      Seed, type: integer}
title: Config
type: object
