# Written by `make schema` from plan/config.py.
$schema: https://json-schema.org/draft/2020-12/schema
$defs:
  Activation:
    enum: [sigmoid, tanh, relu]
    type: string
  Auto_Activation_:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Activation'}
      - {type: 'null'}
    - {const: auto}
  ? Auto_Annotated_Count__FieldInfo_annotation_NoneType__required_True__description__the_epochs_between_falls__or_those_with_no_new_best_that_make_a_stall____
  : anyOf:
    - anyOf:
      - {$ref: '#/$defs/Count', description: 'the epochs between falls, or those with
          no new best that make a stall'}
      - {type: 'null'}
    - {const: auto}
  Auto_Annotated_Count__FieldInfo_annotation_NoneType__required_True__description__the_rows_in_one_step____:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Count', description: the rows in one step}
      - {type: 'null'}
    - {const: auto}
  Auto_Annotated_Distinct_Literal__constant____linear____polynomial____network____gradient-boosting_____OneOrMore__:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Distinct_Literal__constant____linear____polynomial____network____gradient-boosting___'}
      - enum: [constant, linear, polynomial, network, gradient-boosting]
        type: string
      - {type: 'null'}
    - {const: auto}
  ? Auto_Annotated_Distinct_Literal__variants____replay____chapter____capacity____selection____experiments____polynomial____models____cited_____OneOrMore__
  : anyOf:
    - anyOf:
      - {$ref: '#/$defs/Distinct_Literal__variants____replay____chapter____capacity____selection____experiments____polynomial____models____cited___'}
      - enum: [variants, replay, chapter, capacity, selection, experiments, polynomial,
          models, cited]
        type: string
      - {type: 'null'}
    - {const: auto}
  ? Auto_Annotated_Factor__FieldInfo_annotation_NoneType__required_True__description__what___is_multiplied_by_when_it_falls____
  : anyOf:
    - anyOf:
      - {$ref: '#/$defs/Factor', description: what η is multiplied by when it falls}
      - {type: 'null'}
    - {const: auto}
  ? Auto_Annotated_Literal__float64____float32____FieldInfo_annotation_NoneType__required_True__description__of_the_weights_and_the_sums__float32_is_quicker____
  : anyOf:
    - anyOf:
      - description: of the weights and the sums; float32 is quicker
        enum: [float64, float32]
        type: string
      - {type: 'null'}
    - {const: auto}
  ? Auto_Annotated_Schedule__FieldInfo_annotation_NoneType__required_True__description____is_constant__or_falls_by-epoch__or_on-stall_of_validation_accuracy____
  : anyOf:
    - anyOf:
      - {$ref: '#/$defs/Schedule', description: 'η is constant, or falls by-epoch,
          or on-stall of validation accuracy'}
      - {type: 'null'}
    - {const: auto}
  Auto_Annotated_Share__FieldInfo_annotation_NoneType__required_True__description____in_v____v_____C__w___w___v____:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Share', description: 'μ in v ← μv − η∇C, w ← w + v'}
      - {type: 'null'}
    - {const: auto}
  Auto_Annotated_int__FieldInfo_annotation_NoneType__required_True__metadata__Ge_ge_1___Le_le_30_____BeforeValidator__:
    anyOf:
    - anyOf:
      - {maximum: 30, minimum: 1, type: integer}
      - {type: 'null'}
    - {const: auto}
  Auto_Annotated_int__FieldInfo_annotation_NoneType__required_True__metadata__Ge_ge_1___Le_le_50_____BeforeValidator__:
    anyOf:
    - anyOf:
      - {maximum: 50, minimum: 1, type: integer}
      - {type: 'null'}
    - {const: auto}
  Auto_Count_:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Count'}
      - {type: 'null'}
    - {const: auto}
  Auto_Epochs_:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Epochs'}
      - {type: 'null'}
    - {const: auto}
  Auto_Init_:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Init'}
      - {type: 'null'}
    - {const: auto}
  Auto_Output_:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Output'}
      - {type: 'null'}
    - {const: auto}
  Auto_Penalty_:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Penalty'}
      - {type: 'null'}
    - {const: auto}
  Auto_Rate_:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Rate'}
      - {type: 'null'}
    - {const: auto}
  Auto_Several_Width__:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Several_Width_'}
      - {type: 'null'}
    - {const: auto}
  Auto_Text_:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Text'}
      - {type: 'null'}
    - {const: auto}
  Auto_bool_:
    anyOf:
    - anyOf:
      - {type: boolean}
      - {type: 'null'}
    - {const: auto}
  Bounded: {maximum: 10000, minimum: 1, type: integer}
  Claim:
    additionalProperties: false
    description: A comparison (higher, lower), a likeness (alike, within) or a number
      (published).
    properties:
      id: {$ref: '#/$defs/Text'}
      statement: {$ref: '#/$defs/Text'}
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
        - {$ref: '#/$defs/Measured'}
        - {type: 'null'}
        default: null
      chaotic: {default: false, title: Chaotic, type: boolean}
      seeds:
        anyOf:
        - {$ref: '#/$defs/Measured'}
        - {type: 'null'}
        default: null
      best_of: {$ref: '#/$defs/Count', default: 1}
      chosen_by:
        anyOf:
        - {$ref: '#/$defs/Measured'}
        - {type: 'null'}
        default: null
      higher:
        anyOf:
        - {$ref: '#/$defs/Side'}
        - {type: 'null'}
        default: null
      lower:
        anyOf:
        - {$ref: '#/$defs/Side'}
        - {type: 'null'}
        default: null
      alike:
        anyOf:
        - maxItems: 2
          minItems: 2
          prefixItems:
          - {$ref: '#/$defs/Measured'}
          - {$ref: '#/$defs/Measured'}
          type: array
        - {type: 'null'}
        default: null
        title: Alike
      within: {$ref: '#/$defs/Penalty', default: 0.0}
    required: [id, statement]
    title: Claim
    type: object
  ColumnOrNone: {$ref: '#/$defs/Text'}
  Cost:
    enum: [cross-entropy, quadratic]
    type: string
  Count: {minimum: 1, type: integer}
  Degrees: {maximum: 180, minimum: 0, type: number}
  ? Distinct_Annotated_Activation__FieldInfo_annotation_NoneType__required_True__description__of_the_hidden_units__tanh_or_relu____
  : items: {$ref: '#/$defs/Activation', description: 'of the hidden units: sigmoid,
        tanh or relu'}
    type: array
  ? Distinct_Annotated_Cost__FieldInfo_annotation_NoneType__required_True__description__cross-entropy__which_under_softmax_is_the_log-likelihood_cost__or_quadratic____
  : items: {$ref: '#/$defs/Cost', description: 'cross-entropy, which under softmax
        is the log-likelihood cost, or quadratic'}
    type: array
  ? Distinct_Annotated_Count__FieldInfo_annotation_NoneType__required_True__description__the_epochs_between_falls__or_those_with_no_new_best_that_make_a_stall____
  : items: {$ref: '#/$defs/Count', description: 'the epochs between falls, or those
        with no new best that make a stall'}
    type: array
  Distinct_Annotated_Count__FieldInfo_annotation_NoneType__required_True__description__the_rows_in_one_step____:
    items: {$ref: '#/$defs/Count', description: the rows in one step}
    type: array
  ? Distinct_Annotated_Degrees__FieldInfo_annotation_NoneType__required_True__description__turn_each_image_by_up_to_this_many_degrees____
  : items: {$ref: '#/$defs/Degrees', description: turn each image by up to this many
        degrees}
    type: array
  ? Distinct_Annotated_Factor__FieldInfo_annotation_NoneType__required_True__description__what___is_multiplied_by_when_it_falls____
  : items: {$ref: '#/$defs/Factor', description: what η is multiplied by when it falls}
    type: array
  ? Distinct_Annotated_Init__FieldInfo_annotation_NoneType__required_True__description__scaled_divides_normal_weights_by__inputs__large_does_not____
  : items: {$ref: '#/$defs/Init', description: scaled divides normal weights by √inputs;
        large does not}
    type: array
  ? Distinct_Annotated_Literal__batch____example____FieldInfo_annotation_NoneType__required_True__description__one_mask_for_each_batch__or_one_for_each_example____
  : items:
      description: one mask for each batch, or one for each example
      enum: [batch, example]
      type: string
    type: array
  ? Distinct_Annotated_Literal__float64____float32____FieldInfo_annotation_NoneType__required_True__description__of_the_weights_and_the_sums__float32_is_quicker____
  : items:
      description: of the weights and the sums; float32 is quicker
      enum: [float64, float32]
      type: string
    type: array
  Distinct_Annotated_Output__FieldInfo_annotation_NoneType__required_True__description__the_output_layer__:
    items: {$ref: '#/$defs/Output', description: 'the output layer: sigmoid or softmax'}
    type: array
  Distinct_Annotated_Penalty__FieldInfo_annotation_NoneType__required_True__description____of_the_penalty___2n__w_____:
    items: {$ref: '#/$defs/Penalty', description: λ of the penalty λ/2n·Σw²}
    type: array
  ? Distinct_Annotated_Penalty__FieldInfo_annotation_NoneType__required_True__description____of_the_penalty___n___w___for_n_training_rows____
  : items: {$ref: '#/$defs/Penalty', description: 'λ of the penalty λ/n·Σ|w|, for
        n training rows'}
    type: array
  Distinct_Annotated_Pixels__FieldInfo_annotation_NoneType__required_True__description_____:
    items: {$ref: '#/$defs/Pixels', description: 'α: warp each image by a smooth random
        field times this'}
    type: array
  ? Distinct_Annotated_Pixels__FieldInfo_annotation_NoneType__required_True__description__move_each_image_by_up_to_this_many_pixels____
  : items: {$ref: '#/$defs/Pixels', description: move each image by up to this many
        pixels}
    type: array
  ? Distinct_Annotated_Portion__FieldInfo_annotation_NoneType__required_True__description__the_share_of_training_labels_that_are_drawn_afresh__from_all_classes____
  : items: {$ref: '#/$defs/Portion', description: 'the share of training labels that
        are drawn afresh, from all classes'}
    type: array
  Distinct_Annotated_Rate__FieldInfo_annotation_NoneType__required_True__description_____the_step_size____:
    items: {$ref: '#/$defs/Rate', description: 'η, the step size'}
    type: array
  ? Distinct_Annotated_Schedule__FieldInfo_annotation_NoneType__required_True__description____is_constant__or_falls_by-epoch__or_on-stall_of_validation_accuracy____
  : items: {$ref: '#/$defs/Schedule', description: 'η is constant, or falls by-epoch,
        or on-stall of validation accuracy'}
    type: array
  Distinct_Annotated_Share__FieldInfo_annotation_NoneType__required_True__description____in_v____v_____C__w___w___v____:
    items: {$ref: '#/$defs/Share', description: 'μ in v ← μv − η∇C, w ← w + v'}
    type: array
  ? Distinct_Annotated_Share__FieldInfo_annotation_NoneType__required_True__description__scale_each_image_by_up_to_this_share____
  : items: {$ref: '#/$defs/Share', description: scale each image by up to this share}
    type: array
  ? Distinct_Annotated_Share__FieldInfo_annotation_NoneType__required_True__description__the_share_of_hidden_units_that_each_mask_removes____
  : items: {$ref: '#/$defs/Share', description: the share of hidden units that each
        mask removes}
    type: array
  ? Distinct_Annotated_Share__FieldInfo_annotation_NoneType__required_True__description__the_share_of_inputs_that_each_mask_removes____
  : items: {$ref: '#/$defs/Share', description: the share of inputs that each mask
        removes}
    type: array
  ? Distinct_Annotated_Spread__FieldInfo_annotation_NoneType__required_True__description_____in_pixels__of_that_field_s_Gaussian_smoothing____
  : items: {$ref: '#/$defs/Spread', description: 'σ, in pixels, of that field''s Gaussian
        smoothing'}
    type: array
  ? Distinct_Annotated_Union_Count__NoneType___FieldInfo_annotation_NoneType__required_True_5_to_momentum____is_then_multiplied_by_1________NoneAs__
  : items:
      anyOf:
      - anyOf:
        - {$ref: '#/$defs/Count'}
        - {type: 'null'}
        description: epochs over which μ rises from 0.5 to momentum; η is then multiplied
          by 1 − μ
      - {const: 'null'}
    type: array
  ? Distinct_Annotated_Union_Count__NoneType___FieldInfo_annotation_NoneType__required_True__description__stop_after_this_many_epochs_with_no_better_validation_accuracy__keep_the_best____NoneAs__
  : items:
      anyOf:
      - anyOf:
        - {$ref: '#/$defs/Count'}
        - {type: 'null'}
        description: stop after this many epochs with no better validation accuracy;
          keep the best
      - {const: 'null'}
    type: array
  ? Distinct_Annotated_Union_Rate__NoneType___FieldInfo_annotation_NoneType__required_True__description__in_place_of_init__with_biases_of_0____NoneAs__
  : items:
      anyOf:
      - anyOf:
        - {$ref: '#/$defs/Rate'}
        - {type: 'null'}
        description: 'in place of init: the weights'' standard deviation, with biases
          of 0'
      - {const: 'null'}
    type: array
  ? Distinct_Annotated_Union_Rate__NoneType___FieldInfo_annotation_NoneType__required_True__description__the_greatest_length_of_a_hidden_unit_s_incoming_weights____NoneAs__
  : items:
      anyOf:
      - anyOf:
        - {$ref: '#/$defs/Rate'}
        - {type: 'null'}
        description: the greatest length of a hidden unit's incoming weights
      - {const: 'null'}
    type: array
  ? Distinct_Annotated_bool__FieldInfo_annotation_NoneType__required_True__description__whether_the_penalties_cover_the_biases_too____
  : items: {description: whether the penalties cover the biases too, type: boolean}
    type: array
  Distinct_Annotated_str__AfterValidator__:
    items: {type: string}
    type: array
  Distinct_Epochs_:
    items: {$ref: '#/$defs/Epochs'}
    type: array
  Distinct_Literal__constant____linear____polynomial____network____gradient-boosting___:
    items:
      enum: [constant, linear, polynomial, network, gradient-boosting]
      type: string
    type: array
  ? Distinct_Literal__variants____replay____chapter____capacity____selection____experiments____polynomial____models____cited___
  : items:
      enum: [variants, replay, chapter, capacity, selection, experiments, polynomial,
        models, cited]
      type: string
    type: array
  Distinct_Penalty_:
    items: {$ref: '#/$defs/Penalty'}
    type: array
  Distinct_Rate_:
    items: {$ref: '#/$defs/Rate'}
    type: array
  Distinct_Seed_:
    items: {$ref: '#/$defs/Seed'}
    type: array
  Distinct_Several_Width__:
    items: {$ref: '#/$defs/Several_Width_'}
    type: array
  Distinct_Share_:
    items: {$ref: '#/$defs/Share'}
    type: array
  Distinct_Union_Count__Literal__small____large____:
    items:
      anyOf:
      - {$ref: '#/$defs/Count'}
      - enum: [small, large]
        type: string
    type: array
  Distinct_Width_:
    items: {$ref: '#/$defs/Width'}
    type: array
  Distinct_str_:
    items: {type: string}
    type: array
  Epochs: {maximum: 100000, minimum: 1, type: integer}
  EstimatorKeys:
    additionalProperties: false
    properties:
      import: {$ref: '#/$defs/Text'}
      params:
        additionalProperties: {$ref: '#/$defs/JsonValue'}
        default: {}
        title: Params
        type: object
      grid:
        additionalProperties:
          items: {$ref: '#/$defs/JsonValue'}
          type: array
        default: {}
        title: Grid
        type: object
    required: [import]
    title: EstimatorKeys
    type: object
  Experiment:
    additionalProperties: false
    properties:
      hidden:
        anyOf:
        - {$ref: '#/$defs/Several_Width_'}
        - {$ref: '#/$defs/Distinct_Several_Width__'}
        default: null
        title: Hidden
      init:
        anyOf:
        - {$ref: '#/$defs/Init', description: scaled divides normal weights by √inputs;
            large does not}
        - {$ref: '#/$defs/Distinct_Annotated_Init__FieldInfo_annotation_NoneType__required_True__description__scaled_divides_normal_weights_by__inputs__large_does_not____'}
        default: null
        title: Init
      cost:
        anyOf:
        - {$ref: '#/$defs/Cost', description: 'cross-entropy, which under softmax
            is the log-likelihood cost, or quadratic'}
        - {$ref: '#/$defs/Distinct_Annotated_Cost__FieldInfo_annotation_NoneType__required_True__description__cross-entropy__which_under_softmax_is_the_log-likelihood_cost__or_quadratic____'}
        default: null
        title: Cost
      learning_rate:
        anyOf:
        - {$ref: '#/$defs/Rate', description: 'η, the step size'}
        - {$ref: '#/$defs/Distinct_Annotated_Rate__FieldInfo_annotation_NoneType__required_True__description_____the_step_size____'}
        default: null
        title: Learning Rate
      batch_size:
        anyOf:
        - {$ref: '#/$defs/Count', description: the rows in one step}
        - {$ref: '#/$defs/Distinct_Annotated_Count__FieldInfo_annotation_NoneType__required_True__description__the_rows_in_one_step____'}
        default: null
        title: Batch Size
      epochs:
        anyOf:
        - {$ref: '#/$defs/Epochs'}
        - {$ref: '#/$defs/Distinct_Epochs_'}
        default: null
        title: Epochs
      l1:
        anyOf:
        - {$ref: '#/$defs/Penalty', description: 'λ of the penalty λ/n·Σ|w|, for n
            training rows'}
        - {$ref: '#/$defs/Distinct_Annotated_Penalty__FieldInfo_annotation_NoneType__required_True__description____of_the_penalty___n___w___for_n_training_rows____'}
        default: null
        title: L1
      l2:
        anyOf:
        - {$ref: '#/$defs/Penalty', description: λ of the penalty λ/2n·Σw²}
        - {$ref: '#/$defs/Distinct_Annotated_Penalty__FieldInfo_annotation_NoneType__required_True__description____of_the_penalty___2n__w_____'}
        default: null
        title: L2
      dropout:
        anyOf:
        - {$ref: '#/$defs/Share', description: the share of hidden units that each
            mask removes}
        - {$ref: '#/$defs/Distinct_Annotated_Share__FieldInfo_annotation_NoneType__required_True__description__the_share_of_hidden_units_that_each_mask_removes____'}
        default: null
        title: Dropout
      patience:
        anyOf:
        - anyOf:
          - {$ref: '#/$defs/Count'}
          - {type: 'null'}
          description: stop after this many epochs with no better validation accuracy;
            keep the best
        - {const: 'null'}
        - {$ref: '#/$defs/Distinct_Annotated_Union_Count__NoneType___FieldInfo_annotation_NoneType__required_True__description__stop_after_this_many_epochs_with_no_better_validation_accuracy__keep_the_best____NoneAs__'}
        default: null
        title: Patience
      penalize_biases:
        anyOf:
        - {description: whether the penalties cover the biases too, type: boolean}
        - {$ref: '#/$defs/Distinct_Annotated_bool__FieldInfo_annotation_NoneType__required_True__description__whether_the_penalties_cover_the_biases_too____'}
        default: null
        title: Penalize Biases
      activation:
        anyOf:
        - {$ref: '#/$defs/Activation', description: 'of the hidden units: sigmoid,
            tanh or relu'}
        - {$ref: '#/$defs/Distinct_Annotated_Activation__FieldInfo_annotation_NoneType__required_True__description__of_the_hidden_units__tanh_or_relu____'}
        default: null
        title: Activation
      output:
        anyOf:
        - {$ref: '#/$defs/Output', description: 'the output layer: sigmoid or softmax'}
        - {$ref: '#/$defs/Distinct_Annotated_Output__FieldInfo_annotation_NoneType__required_True__description__the_output_layer__'}
        default: null
        title: Output
      init_sd:
        anyOf:
        - anyOf:
          - {$ref: '#/$defs/Rate'}
          - {type: 'null'}
          description: 'in place of init: the weights'' standard deviation, with biases
            of 0'
        - {const: 'null'}
        - {$ref: '#/$defs/Distinct_Annotated_Union_Rate__NoneType___FieldInfo_annotation_NoneType__required_True__description__in_place_of_init__with_biases_of_0____NoneAs__'}
        default: null
        title: Init Sd
      momentum:
        anyOf:
        - {$ref: '#/$defs/Share', description: 'μ in v ← μv − η∇C, w ← w + v'}
        - {$ref: '#/$defs/Distinct_Annotated_Share__FieldInfo_annotation_NoneType__required_True__description____in_v____v_____C__w___w___v____'}
        default: null
        title: Momentum
      momentum_ramp:
        anyOf:
        - anyOf:
          - {$ref: '#/$defs/Count'}
          - {type: 'null'}
          description: epochs over which μ rises from 0.5 to momentum; η is then multiplied
            by 1 − μ
        - {const: 'null'}
        - {$ref: '#/$defs/Distinct_Annotated_Union_Count__NoneType___FieldInfo_annotation_NoneType__required_True_5_to_momentum____is_then_multiplied_by_1________NoneAs__'}
        default: null
        title: Momentum Ramp
      schedule:
        anyOf:
        - {$ref: '#/$defs/Schedule', description: 'η is constant, or falls by-epoch,
            or on-stall of validation accuracy'}
        - {$ref: '#/$defs/Distinct_Annotated_Schedule__FieldInfo_annotation_NoneType__required_True__description____is_constant__or_falls_by-epoch__or_on-stall_of_validation_accuracy____'}
        default: null
        title: Schedule
      schedule_factor:
        anyOf:
        - {$ref: '#/$defs/Factor', description: what η is multiplied by when it falls}
        - {$ref: '#/$defs/Distinct_Annotated_Factor__FieldInfo_annotation_NoneType__required_True__description__what___is_multiplied_by_when_it_falls____'}
        default: null
        title: Schedule Factor
      schedule_epochs:
        anyOf:
        - {$ref: '#/$defs/Count', description: 'the epochs between falls, or those
            with no new best that make a stall'}
        - {$ref: '#/$defs/Distinct_Annotated_Count__FieldInfo_annotation_NoneType__required_True__description__the_epochs_between_falls__or_those_with_no_new_best_that_make_a_stall____'}
        default: null
        title: Schedule Epochs
      max_norm:
        anyOf:
        - anyOf:
          - {$ref: '#/$defs/Rate'}
          - {type: 'null'}
          description: the greatest length of a hidden unit's incoming weights
        - {const: 'null'}
        - {$ref: '#/$defs/Distinct_Annotated_Union_Rate__NoneType___FieldInfo_annotation_NoneType__required_True__description__the_greatest_length_of_a_hidden_unit_s_incoming_weights____NoneAs__'}
        default: null
        title: Max Norm
      input_dropout:
        anyOf:
        - {$ref: '#/$defs/Share', description: the share of inputs that each mask
            removes}
        - {$ref: '#/$defs/Distinct_Annotated_Share__FieldInfo_annotation_NoneType__required_True__description__the_share_of_inputs_that_each_mask_removes____'}
        default: null
        title: Input Dropout
      dropout_masks:
        anyOf:
        - description: one mask for each batch, or one for each example
          enum: [batch, example]
          type: string
        - {$ref: '#/$defs/Distinct_Annotated_Literal__batch____example____FieldInfo_annotation_NoneType__required_True__description__one_mask_for_each_batch__or_one_for_each_example____'}
        default: null
        title: Dropout Masks
      rotation:
        anyOf:
        - {$ref: '#/$defs/Degrees', description: turn each image by up to this many
            degrees}
        - {$ref: '#/$defs/Distinct_Annotated_Degrees__FieldInfo_annotation_NoneType__required_True__description__turn_each_image_by_up_to_this_many_degrees____'}
        default: null
        title: Rotation
      zoom:
        anyOf:
        - {$ref: '#/$defs/Share', description: scale each image by up to this share}
        - {$ref: '#/$defs/Distinct_Annotated_Share__FieldInfo_annotation_NoneType__required_True__description__scale_each_image_by_up_to_this_share____'}
        default: null
        title: Zoom
      shift:
        anyOf:
        - {$ref: '#/$defs/Pixels', description: move each image by up to this many
            pixels}
        - {$ref: '#/$defs/Distinct_Annotated_Pixels__FieldInfo_annotation_NoneType__required_True__description__move_each_image_by_up_to_this_many_pixels____'}
        default: null
        title: Shift
      elastic:
        anyOf:
        - {$ref: '#/$defs/Pixels', description: 'α: warp each image by a smooth random
            field times this'}
        - {$ref: '#/$defs/Distinct_Annotated_Pixels__FieldInfo_annotation_NoneType__required_True__description_____'}
        default: null
        title: Elastic
      elastic_sigma:
        anyOf:
        - {$ref: '#/$defs/Spread', description: 'σ, in pixels, of that field''s Gaussian
            smoothing'}
        - {$ref: '#/$defs/Distinct_Annotated_Spread__FieldInfo_annotation_NoneType__required_True__description_____in_pixels__of_that_field_s_Gaussian_smoothing____'}
        default: null
        title: Elastic Sigma
      label_noise:
        anyOf:
        - {$ref: '#/$defs/Portion', description: 'the share of training labels that
            are drawn afresh, from all classes'}
        - {$ref: '#/$defs/Distinct_Annotated_Portion__FieldInfo_annotation_NoneType__required_True__description__the_share_of_training_labels_that_are_drawn_afresh__from_all_classes____'}
        default: null
        title: Label Noise
      precision:
        anyOf:
        - description: of the weights and the sums; float32 is quicker
          enum: [float64, float32]
          type: string
        - {$ref: '#/$defs/Distinct_Annotated_Literal__float64____float32____FieldInfo_annotation_NoneType__required_True__description__of_the_weights_and_the_sums__float32_is_quicker____'}
        default: null
        title: Precision
      rows:
        anyOf:
        - {$ref: '#/$defs/Count'}
        - enum: [small, large]
          type: string
        - {$ref: '#/$defs/Distinct_Union_Count__Literal__small____large____'}
        default: null
        title: Rows
    title: Experiment
    type: object
  Factor: {exclusiveMaximum: 1, exclusiveMinimum: 0, type: number}
  Grids:
    additionalProperties: false
    properties:
      penalty:
        $ref: '#/$defs/Distinct_Penalty_'
        default: [0.0, 0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12,
          10.24]
      dropout:
        $ref: '#/$defs/Distinct_Share_'
        default: [0.0, 0.1, 0.2, 0.3, 0.5]
      width:
        $ref: '#/$defs/Distinct_Width_'
        default: [2, 5, 10, 30, 100]
      learning_rate:
        $ref: '#/$defs/Distinct_Rate_'
        default: [0.01, 0.03, 0.1, 0.3, 1.0, 3.0]
    title: Grids
    type: object
  Init:
    enum: [scaled, large]
    type: string
  JsonValue: {}
  Length:
    enum: [short, full]
    type: string
  Maybe_Literal_________:
    anyOf:
    - anyOf:
      - enum: [., ',']
        type: string
      - {type: 'null'}
    - {const: 'null'}
  Maybe_Penalty_:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Penalty'}
      - {type: 'null'}
    - {const: 'null'}
  Maybe_Text_:
    anyOf:
    - anyOf:
      - {$ref: '#/$defs/Text'}
      - {type: 'null'}
    - {const: 'null'}
  Maybe_bool_:
    anyOf:
    - anyOf:
      - {type: boolean}
      - {type: 'null'}
    - {const: 'null'}
  Measured: {type: string}
  Metric:
    enum: [accuracy, balanced-accuracy, auc, rmse]
    type: string
  Name: {type: string}
  Network:
    additionalProperties: false
    properties:
      hidden: {$ref: '#/$defs/Auto_Several_Width__', default: auto}
      init: {$ref: '#/$defs/Auto_Init_', default: auto}
      cost: {$ref: '#/$defs/Cost', default: cross-entropy, description: 'cross-entropy,
          which under softmax is the log-likelihood cost, or quadratic'}
      learning_rate: {$ref: '#/$defs/Auto_Rate_', default: auto}
      batch_size: {$ref: '#/$defs/Auto_Annotated_Count__FieldInfo_annotation_NoneType__required_True__description__the_rows_in_one_step____',
        default: auto}
      activation: {$ref: '#/$defs/Auto_Activation_', default: auto}
      output: {$ref: '#/$defs/Auto_Output_', default: auto}
      init_sd:
        anyOf:
        - anyOf:
          - {$ref: '#/$defs/Rate'}
          - {type: 'null'}
        - {const: 'null'}
        default: null
        description: 'in place of init: the weights'' standard deviation, with biases
          of 0'
      momentum: {$ref: '#/$defs/Auto_Annotated_Share__FieldInfo_annotation_NoneType__required_True__description____in_v____v_____C__w___w___v____',
        default: auto}
      momentum_ramp:
        anyOf:
        - anyOf:
          - {$ref: '#/$defs/Count'}
          - {type: 'null'}
        - {const: 'null'}
        default: null
        description: epochs over which μ rises from 0.5 to momentum; η is then multiplied
          by 1 − μ
      schedule: {$ref: '#/$defs/Auto_Annotated_Schedule__FieldInfo_annotation_NoneType__required_True__description____is_constant__or_falls_by-epoch__or_on-stall_of_validation_accuracy____',
        default: auto}
      schedule_factor: {$ref: '#/$defs/Auto_Annotated_Factor__FieldInfo_annotation_NoneType__required_True__description__what___is_multiplied_by_when_it_falls____',
        default: auto}
      schedule_epochs: {$ref: '#/$defs/Auto_Annotated_Count__FieldInfo_annotation_NoneType__required_True__description__the_epochs_between_falls__or_those_with_no_new_best_that_make_a_stall____',
        default: auto}
      max_norm:
        anyOf:
        - anyOf:
          - {$ref: '#/$defs/Rate'}
          - {type: 'null'}
        - {const: 'null'}
        default: null
        description: the greatest length of a hidden unit's incoming weights
      input_dropout: {$ref: '#/$defs/Share', default: 0.0, description: the share
          of inputs that each mask removes}
      dropout_masks:
        default: batch
        description: one mask for each batch, or one for each example
        enum: [batch, example]
        title: Dropout Masks
        type: string
      rotation: {$ref: '#/$defs/Degrees', default: 0.0, description: turn each image
          by up to this many degrees}
      zoom: {$ref: '#/$defs/Share', default: 0.0, description: scale each image by
          up to this share}
      shift: {$ref: '#/$defs/Pixels', default: 0.0, description: move each image by
          up to this many pixels}
      elastic: {$ref: '#/$defs/Pixels', default: 0.0, description: 'α: warp each image
          by a smooth random field times this'}
      elastic_sigma: {$ref: '#/$defs/Spread', default: 4.0, description: 'σ, in pixels,
          of that field''s Gaussian smoothing'}
      label_noise: {$ref: '#/$defs/Portion', default: 0.0, description: 'the share
          of training labels that are drawn afresh, from all classes'}
      precision: {$ref: '#/$defs/Auto_Annotated_Literal__float64____float32____FieldInfo_annotation_NoneType__required_True__description__of_the_weights_and_the_sums__float32_is_quicker____',
        default: auto}
    title: Network
    type: object
  Output:
    enum: [sigmoid, softmax]
    type: string
  Penalty: {minimum: 0, type: number}
  Pixels: {maximum: 10000, minimum: 0, type: number}
  PolynomialKeys:
    additionalProperties: false
    properties:
      repeats: {$ref: '#/$defs/Bounded', default: 100}
      max_terms: {$ref: '#/$defs/Bounded', default: 500}
      degree: {$ref: '#/$defs/Auto_Annotated_int__FieldInfo_annotation_NoneType__required_True__metadata__Ge_ge_1___Le_le_30_____BeforeValidator__',
        default: auto}
    title: PolynomialKeys
    type: object
  Portion: {maximum: 1, minimum: 0, type: number}
  Rate: {exclusiveMinimum: 0, type: number}
  Remedy:
    enum: [fewer-columns, more-terms, stronger-penalty, weaker-penalty]
    type: string
  Schedule:
    enum: [constant, by-epoch, on-stall]
    type: string
  Seed: {exclusiveMaximum: 4294967296, minimum: 0, type: integer}
  SeedCounts:
    additionalProperties: false
    properties:
      chapter: {$ref: '#/$defs/Count', default: 5}
      small_sweeps: {$ref: '#/$defs/Count', default: 2}
      large_sweeps: {$ref: '#/$defs/Count', default: 2}
      comparison: {$ref: '#/$defs/Count', default: 5}
      capacity: {$ref: '#/$defs/Count', default: 5}
      cited: {$ref: '#/$defs/Count', default: 5}
    title: SeedCounts
    type: object
  Several_Remedy_:
    anyOf:
    - items: {$ref: '#/$defs/Remedy'}
      type: array
    - {$ref: '#/$defs/Remedy'}
  Several_Text_:
    anyOf:
    - items: {$ref: '#/$defs/Text'}
      type: array
    - {$ref: '#/$defs/Text'}
  Several_Width_:
    anyOf:
    - items: {$ref: '#/$defs/Width'}
      type: array
    - {$ref: '#/$defs/Width'}
  Several_str_:
    anyOf:
    - items: {type: string}
      type: array
    - {type: string}
  Share: {exclusiveMaximum: 1, minimum: 0, type: number}
  Side:
    anyOf:
    - {type: number}
    - {type: string}
    - maxItems: 2
      minItems: 2
      prefixItems:
      - {$ref: '#/$defs/Measured'}
      - {$ref: '#/$defs/Measured'}
      type: array
  Spread: {exclusiveMinimum: 0, maximum: 1000, type: number}
  SubsetKeys:
    additionalProperties: false
    properties:
      rows: {$ref: '#/$defs/Auto_Count_', default: auto}
      epochs: {$ref: '#/$defs/Auto_Epochs_', default: auto}
      l2: {$ref: '#/$defs/Auto_Penalty_', default: auto}
      l1: {$ref: '#/$defs/Auto_Penalty_', default: auto}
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
  Task:
    enum: [classification, regression]
    type: string
  Text: {minLength: 1, type: string}
  Width: {maximum: 20000, minimum: 1, type: integer}
additionalProperties: false
description: The keys of overfitlab. config/README.md explains them.
properties:
  dataset: {$ref: '#/$defs/Text', default: mnist}
  label: {$ref: '#/$defs/Maybe_Text_', default: null}
  classes:
    $ref: '#/$defs/Several_Text_'
    default: []
  name: {$ref: '#/$defs/Auto_Text_', default: auto}
  sources:
    anyOf:
    - {$ref: '#/$defs/Distinct_Annotated_str__AfterValidator__'}
    - {type: string}
    default: [mirrors, package-index]
  studies: {$ref: '#/$defs/Auto_Annotated_Distinct_Literal__variants____replay____chapter____capacity____selection____experiments____polynomial____models____cited_____OneOrMore__',
    default: auto}
  seeds:
    $ref: '#/$defs/Distinct_Seed_'
    default: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
  seed_counts:
    $ref: '#/$defs/SeedCounts'
    default: {chapter: 5, small_sweeps: 2, large_sweeps: 2, comparison: 5, capacity: 5,
      cited: 5}
  svm: {default: false, title: Svm, type: boolean}
  cited_recipes: {$ref: '#/$defs/Length', default: short}
  experiments:
    additionalProperties: {$ref: '#/$defs/Experiment'}
    default: {}
    propertyNames: {$ref: '#/$defs/Name'}
    title: Experiments
    type: object
  claims:
    default: []
    items: {$ref: '#/$defs/Claim'}
    title: Claims
    type: array
  families: {$ref: '#/$defs/Auto_Annotated_Distinct_Literal__constant____linear____polynomial____network____gradient-boosting_____OneOrMore__',
    default: auto}
  remedies:
    $ref: '#/$defs/Several_Remedy_'
    default: []
  refit: {$ref: '#/$defs/Auto_bool_', default: auto}
  estimators:
    additionalProperties: {$ref: '#/$defs/EstimatorKeys'}
    default: {}
    propertyNames: {$ref: '#/$defs/Name'}
    title: Estimators
    type: object
  subsets:
    $ref: '#/$defs/Subsets'
    default:
      small: {epochs: null, l1: null, l2: null, rows: null}
      large: {epochs: null, l1: null, l2: null, rows: null}
  network:
    $ref: '#/$defs/Network'
    default: {hidden: null, init: null, cost: cross-entropy, learning_rate: null,
      batch_size: null, activation: null, output: null, init_sd: null, momentum: null,
      momentum_ramp: null, schedule: null, schedule_factor: null, schedule_epochs: null,
      max_norm: null, input_dropout: 0.0, dropout_masks: batch, rotation: 0.0, zoom: 0.0,
      shift: 0.0, elastic: 0.0, elastic_sigma: 4.0, label_noise: 0.0, precision: null}
  variants:
    anyOf:
    - {$ref: '#/$defs/Distinct_str_'}
    - {type: string}
    default: [baseline, l1, l2, dropout, early-stop]
  dropout: {$ref: '#/$defs/Share', default: 0.5}
  patience: {$ref: '#/$defs/Auto_Count_', default: auto}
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
  target_error: {$ref: '#/$defs/Maybe_Penalty_', default: null}
  validation_dataset: {$ref: '#/$defs/Maybe_Text_', default: null}
  test_dataset: {$ref: '#/$defs/Maybe_Text_', default: null}
  task:
    anyOf:
    - {$ref: '#/$defs/Task'}
    - {const: auto, type: string}
    default: auto
    title: Task
  metric:
    anyOf:
    - {$ref: '#/$defs/Metric'}
    - {const: auto, type: string}
    default: auto
    title: Metric
  ignore:
    $ref: '#/$defs/Several_str_'
    default: []
  keep:
    $ref: '#/$defs/Several_str_'
    default: []
  categorical:
    $ref: '#/$defs/Several_str_'
    default: []
  missing:
    $ref: '#/$defs/Several_Text_'
    default: []
  sheet: {$ref: '#/$defs/Maybe_Text_', default: null}
  encoding: {$ref: '#/$defs/Maybe_Text_', default: null}
  decimal: {$ref: '#/$defs/Maybe_Literal_________', default: null}
  header: {$ref: '#/$defs/Maybe_bool_', default: null}
  group: {$ref: '#/$defs/ColumnOrNone', default: auto}
  time: {$ref: '#/$defs/ColumnOrNone', default: auto}
  folds: {$ref: '#/$defs/Auto_Annotated_int__FieldInfo_annotation_NoneType__required_True__metadata__Ge_ge_1___Le_le_50_____BeforeValidator__',
    default: auto}
  split_seed: {$ref: '#/$defs/Seed', default: 0}
title: Config
type: object
