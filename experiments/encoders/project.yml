title: Encoders
description: >
  The figures in docs/encoders.md. Run them from the root, after its `fetch` and `convert`, as in
  `spacy project run electra-lan experiments/encoders --vars.text WIKI.jsonl`.

vars:
  # Raw Korean text: a text or JSONL file, or a folder of them.
  text: ""
  # A folder that holds each asset under its `local` name; empty to download them.
  data: ""
  # Where corpora, runs and scores go, as in the root project.
  work: "../.."
  # The size of `electra-lan`. docs/encoders.md gives the full one.
  size: tiny
  layers: 2
  steps: 2500
  length: 128
  batch_size: 16
  accumulate: 1
  lan_steps: 1000
  pretrained_rate: 0.5
  gpu_id: -1
  encoder: google-bert/bert-base-multilingual-cased
  adapt_row: >-
    ../../configs/ner.cfg --paths.train '${vars.work}/corpus/adapt-train.spacy'
    --paths.dev '${vars.work}/corpus/adapt-dev.spacy' --components.korqa_ner.model.encoder.layers 4
    --components.korqa_ner.model.encoder.words 0 --components.korqa_ner.model.encoder.pretrained_rate 0.06
    --training.optimizer.learn_rate.initial_rate 0.002 --training.optimizer.learn_rate.warmup_steps 30
    --training.max_steps 300 --training.eval_frequency 300 --corpora.dev.limit 50

directories: ["${vars.work}/packages"]

assets:
  - dest: xquad-en.json
    url: https://raw.githubusercontent.com/google-deepmind/xquad/7d30520c/xquad.en.json
    local: qa-other/xquad-en.json.gz
    description: XQuAD in English (CC BY-SA 4.0)
  - dest: xquad-zh.json
    url: https://raw.githubusercontent.com/google-deepmind/xquad/7d30520c/xquad.zh.json
    local: qa-other/xquad-zh.json.gz
    description: XQuAD in Chinese (CC BY-SA 4.0)

workflows:
  electra-lan: [syllables, electra, lan, package]
  objectives: [syllables, mlm, mlm-nsp, continued-nsp, clm, tlm]
  adapt: [adapt-encoder, adapt-train, adapt-score]

commands:
  - name: syllables
    help: Make a vocabulary with a piece for each syllable
    no_skip: true
    script:
      - python -m spacy_korqa vocab "${vars.text}" "${vars.work}/training/encoders/syllables" --unit syllable --size 8000
    outputs: ["${vars.work}/training/encoders/syllables"]

  - name: electra
    help: Pretrain ELECTRA on it, or resume
    no_skip: true
    script:
      - >-
        python -m spacy_korqa pretrain "${vars.text}" "${vars.work}/training/encoders/electra" --objective electra
        --vocab "${vars.work}/training/encoders/syllables" --size ${vars.size} --steps ${vars.steps}
        --length ${vars.length} --batch-size ${vars.batch_size} --accumulate ${vars.accumulate}
    deps: ["${vars.work}/training/encoders/syllables"]
    outputs: ["${vars.work}/training/encoders/electra"]

  - name: lan
    help: Train a label attention network on that encoder, or resume
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train ../../configs/ner-lan.cfg -o "${vars.work}/training/electra-lan/lan"
        --components.korqa_ner.model.encoder.words 0
        --paths.train "${vars.work}/corpus/ner-train.spacy" --paths.dev "${vars.work}/corpus/ner-dev.spacy"
        --components.korqa_ner.model.encoder.name "${vars.work}/training/encoders/electra"
        --components.korqa_ner.model.encoder.layers ${vars.layers} --gpu-id ${vars.gpu_id}
        --components.korqa_ner.model.encoder.pretrained_rate ${vars.pretrained_rate}
        --training.optimizer.learn_rate.initial_rate 0.003 --training.max_steps ${vars.lan_steps}
    deps: [../../configs/ner-lan.cfg, "${vars.work}/training/encoders/electra", "${vars.work}/corpus/ner-train.spacy"]
    outputs: ["${vars.work}/training/electra-lan/lan"]

  - name: package
    help: Export, score and package it
    no_skip: true
    script:
      - >-
        python -m spacy_korqa export "${vars.work}/training/electra-lan/lan/model-best"
        -o "${vars.work}/training/electra-lan/int8"
      - python -m spacy_korqa evaluate "${vars.work}/training/electra-lan/int8" "${vars.work}/corpus/ner-test.spacy"
      - >-
        python -m spacy package "${vars.work}/training/electra-lan/int8" "${vars.work}/packages"
        --name electra_lan --version 0.1.0 --build wheel --force
    deps: ["${vars.work}/training/electra-lan/lan"]
    outputs: ["${vars.work}/packages/ko_electra_lan-0.1.0"]

  - name: mlm
    help: Pretrain a tiny masked model
    no_skip: true
    script:
      - >-
        python -m spacy_korqa pretrain "${vars.text}" "${vars.work}/training/encoders/mlm" --objective mlm
        --vocab "${vars.work}/training/encoders/syllables" --size tiny --steps 800
    outputs: ["${vars.work}/training/encoders/mlm"]

  - name: mlm-nsp
    help: The same, with next sentences
    no_skip: true
    script:
      - >-
        python -m spacy_korqa pretrain "${vars.text}" "${vars.work}/training/encoders/mlm-nsp" --objective mlm-nsp
        --vocab "${vars.work}/training/encoders/syllables" --size tiny --steps 2000
    outputs: ["${vars.work}/training/encoders/mlm-nsp"]

  - name: continued-nsp
    help: Go on from a BERT for a few steps, with next sentences
    no_skip: true
    script:
      - >-
        python -m spacy_korqa pretrain "${vars.text}" "${vars.work}/training/encoders/continued-nsp" --objective mlm-nsp
        --from "${vars.encoder}" --steps 5 --batch-size 4 --held-out 12000 --eval-every 5
    outputs: ["${vars.work}/training/encoders/continued-nsp"]

  - name: clm
    help: Pretrain a tiny causal model
    no_skip: true
    script:
      - >-
        python -m spacy_korqa pretrain "${vars.text}" "${vars.work}/training/encoders/clm" --objective clm
        --vocab "${vars.work}/training/encoders/syllables" --size tiny --steps 150
    outputs: ["${vars.work}/training/encoders/clm"]

  - name: tlm
    help: Pretrain a tiny translation model on XQuAD's questions
    no_skip: true
    script:
      - python -m spacy_korqa fetch "${vars.work}/assets/downloads" --local "${vars.data}"
      - python question_lines.py "${vars.work}/assets/downloads/xquad-zh.json" "${vars.work}/corpus/parallel/zh.txt"
      - python question_lines.py "${vars.work}/assets/downloads/xquad-en.json" "${vars.work}/corpus/parallel/en.txt"
      - python -m spacy_korqa vocab "${vars.work}/corpus/parallel" "${vars.work}/training/encoders/parallel" --size 8000
      - >-
        python -m spacy_korqa pretrain "${vars.work}/corpus/parallel/zh.txt" "${vars.work}/training/encoders/tlm"
        --objective tlm --translation "${vars.work}/corpus/parallel/en.txt"
        --vocab "${vars.work}/training/encoders/parallel" --size tiny --dropout 0.1 --steps 800
    outputs: ["${vars.work}/training/encoders/tlm"]

  - name: adapt-encoder
    help: Adapt the encoder to the text, and hold out some of KLUE's training sentences
    no_skip: true
    script:
      - >-
        python -m spacy_korqa convert "${vars.work}/corpus/ner-train.spacy" "${vars.work}/corpus/adapt-train.spacy"
        --dev "${vars.work}/corpus/adapt-dev.spacy" --dev-share 0.15
      - python -m spacy_korqa adapt "${vars.encoder}" "${vars.text}" "${vars.work}/training/encoders/adapted"
    deps: ["${vars.work}/corpus/ner-train.spacy"]
    outputs: ["${vars.work}/training/encoders/adapted"]

  - name: adapt-train
    help: Train a recognizer on the original encoder, and on the adapted one
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train ${vars.adapt_row} -o "${vars.work}/training/adapt/original"
        --components.korqa_ner.model.encoder.name "${vars.encoder}"
      - >-
        python -m spacy_korqa train ${vars.adapt_row} -o "${vars.work}/training/adapt/adapted"
        --components.korqa_ner.model.encoder.name "${vars.work}/training/encoders/adapted"
    deps: [../../configs/ner.cfg, "${vars.work}/training/encoders/adapted"]
    outputs: ["${vars.work}/training/adapt"]

  - name: adapt-score
    help: Export, score and tabulate
    no_skip: true
    script:
      - python ../score.py "${vars.work}/training/adapt" "${vars.work}/corpus/adapt-dev.spacy" --int8 original adapted
    deps: ["${vars.work}/training/adapt"]
    outputs: ["${vars.work}/training/adapt"]
