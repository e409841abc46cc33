title: korqa
description: >
  Train, export and package the ko_korqa pipeline. docs/training.md explains the steps.
  Pass `--vars.data FOLDER` to take the corpora from a folder instead of their addresses.

vars:
  version: "0.1.0"
  # A folder that holds each asset under its `local` name; empty to download them.
  data: ""
  # Where corpora, runs, scores and packages go.
  work: "."
  gpu_id: -1
  # Optional JSONL of plain Korean text, which picks the Latin words and Hanja to keep.
  vocab_text: "null"
  ner_encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  qa_encoder: google-bert/bert-base-multilingual-cased
  # The KorQuAD questions that `evaluate` samples; 0 for all.
  questions: 500

directories: ["${vars.work}/packages"]

# A checksum stands only where the official file itself has been hashed.
assets:
  - dest: assets/downloads/klue-ner-train.tsv
    url: https://raw.githubusercontent.com/KLUE-benchmark/KLUE/3efd98708a40ff49251fddde35453f8fbb11f536/klue_benchmark/klue-ner-v1.1/klue-ner-v1.1_train.tsv
    local: klue-ner/train-rebuilt.tsv.gz
    description: KLUE-NER, training set (CC BY-SA 4.0)
  - dest: assets/downloads/klue-ner-test.tsv
    url: https://raw.githubusercontent.com/KLUE-benchmark/KLUE/3efd98708a40ff49251fddde35453f8fbb11f536/klue_benchmark/klue-ner-v1.1/klue-ner-v1.1_dev.tsv
    local: klue-ner/klue-ner-v1.1_dev.tsv
    checksum: 72d339cc98c09a28dc70c6d7e2692229
    description: KLUE-NER, dev set; for testing only (CC BY-SA 4.0)
  - dest: assets/downloads/klue-mrc.json
    url: https://raw.githubusercontent.com/KLUE-benchmark/KLUE/3efd98708a40ff49251fddde35453f8fbb11f536/klue_benchmark/klue-mrc-v1.1/klue-mrc-v1.1_train.json
    local: qa-ko/klue-mrc-part.json.gz
    description: KLUE-MRC, training set (CC BY-SA 4.0)
  - dest: assets/downloads/kquad.json
    url: https://raw.githubusercontent.com/Di-lab-Yonsei/K-QuAD/4acec7995e717492c0013738d6a0a6acace2392d/kquad_ours_v01.json
    local: qa-ko/kquad.json.gz
    description: K-QuAD (CC0)
  - dest: assets/downloads/tydi.json
    url: https://raw.githubusercontent.com/sagorbrur/tydiqa-language-specific/d69f645190ada17b3c01066e28ab3918f427928b/language_data/korean/korean_tydiqa_train.json
    local: qa-ko/tydi-train.json.gz
    description: >
      The Korean part of TyDi QA GoldP (Apache-2.0), whose official file holds nine languages:
      https://storage.googleapis.com/tydiqa/v1.1/tydiqa-goldp-v1.1-train.json
  - dest: assets/downloads/korquad-test.json
    url: https://korquad.github.io/dataset/KorQuAD_v1.0_dev.json
    local: korquad/KorQuAD_v1.0_dev.json
    checksum: 03599c8ffc21b6fbe2c11ff4949b308a
    description: KorQuAD 1.0, dev set; for testing only (CC BY-ND 2.0 KR)

workflows:
  all: [fetch, convert, train-ner, train-qa, prune, export, calibrate, evaluate, package]
  smoke: [smoke-prepare, smoke-train, smoke-package]

# `no_skip`, because weasel cannot see that code has changed. `korqa train` skips a finished run.
commands:
  - name: fetch
    help: Bring the corpora, and stop at one that is missing or broken
    no_skip: true
    script:
      - python -m spacy_korqa fetch "${vars.work}/assets/downloads" --local "${vars.data}"
    outputs: ["${vars.work}/assets/downloads"]

  - name: convert
    help: Write .spacy files, with validation articles held out and test passages left out
    no_skip: true
    script:
      - >-
        python -m spacy_korqa convert "${vars.work}/assets/downloads/klue-ner-train.tsv"
        "${vars.work}/corpus/ner-train.spacy" --dev "${vars.work}/corpus/ner-dev.spacy" --dev-share 0.03
      - >-
        python -m spacy_korqa convert "${vars.work}/assets/downloads/klue-mrc.json"
        "${vars.work}/corpus/qa-train/klue-mrc-part.spacy"
        --dev "${vars.work}/corpus/qa-dev/klue-mrc-part.spacy" --dev-share 0.04
        --exclude "${vars.work}/assets/downloads/korquad-test.json"
      - >-
        python -m spacy_korqa convert "${vars.work}/assets/downloads/kquad.json"
        "${vars.work}/corpus/qa-train/kquad.spacy"
        --dev "${vars.work}/corpus/qa-dev/kquad.spacy" --dev-share 0.04
        --exclude "${vars.work}/assets/downloads/korquad-test.json" --trim-particles
      - >-
        python -m spacy_korqa convert "${vars.work}/assets/downloads/tydi.json"
        "${vars.work}/corpus/qa-train/tydi-train.spacy"
        --dev "${vars.work}/corpus/qa-dev/tydi-train.spacy" --dev-share 0.04
        --exclude "${vars.work}/assets/downloads/korquad-test.json"
      - >-
        python -m spacy_korqa convert "${vars.work}/assets/downloads/klue-ner-test.tsv"
        "${vars.work}/corpus/ner-test.spacy"
      - >-
        python -m spacy_korqa convert "${vars.work}/assets/downloads/korquad-test.json"
        "${vars.work}/corpus/qa-test.spacy"
    deps: ["${vars.work}/assets/downloads"]
    outputs: ["${vars.work}/corpus"]

  - name: train-ner
    help: Train the recognizer, or resume it
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/ner.cfg --output "${vars.work}/training/ner"
        --gpu-id ${vars.gpu_id}
        --paths.train "${vars.work}/corpus/ner-train.spacy"
        --paths.dev "${vars.work}/corpus/ner-dev.spacy"
        --paths.vocab_text "${vars.vocab_text}"
        --components.korqa_ner.model.encoder.name "${vars.ner_encoder}"
        --components.korqa_ner.model.encoder.pieces 16000
        --components.korqa_ner.model.encoder.pretrained_rate 0.25
        --training.max_steps 2500
    deps: [configs/ner.cfg, "${vars.work}/corpus/ner-train.spacy", "${vars.work}/corpus/ner-dev.spacy"]
    outputs: ["${vars.work}/training/ner/model-best"]

  - name: train-qa
    help: Train the reader, or resume it
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/qa.cfg --output "${vars.work}/training/qa"
        --gpu-id ${vars.gpu_id}
        --paths.train "${vars.work}/corpus/qa-train"
        --paths.dev "${vars.work}/corpus/qa-dev"
        --paths.vocab_text "${vars.vocab_text}"
        --components.korqa_qa.model.encoder.name "${vars.qa_encoder}"
        --components.korqa_qa.model.encoder.pieces 13000
        --training.eval_frequency 1000 --corpora.dev.limit 50
    deps: [configs/qa.cfg, "${vars.work}/corpus/qa-train", "${vars.work}/corpus/qa-dev"]
    outputs: ["${vars.work}/training/qa/model-best"]

  - name: prune
    help: Speed the recognizer up, by dropping feed-forward units
    no_skip: true
    script:
      - >-
        python -m spacy_korqa prune "${vars.work}/training/ner/model-best"
        "${vars.work}/corpus/ner-train.spacy" --output "${vars.work}/training/ner-pruned" --keep 0.5
    deps: ["${vars.work}/training/ner/model-best", "${vars.work}/corpus/ner-train.spacy"]
    outputs: ["${vars.work}/training/ner-pruned"]

  - name: export
    help: Join both into one pipeline with int8 weights
    no_skip: true
    script:
      - >-
        python -m spacy_korqa export "${vars.work}/training/ner-pruned"
        "${vars.work}/training/qa/model-best" --output "${vars.work}/training/int8"
    deps: ["${vars.work}/training/ner-pruned", "${vars.work}/training/qa/model-best"]
    outputs: ["${vars.work}/training/int8"]

  - name: calibrate
    help: Fit the answers' scores and their threshold on the validation questions
    no_skip: true
    script:
      - python -m spacy_korqa calibrate "${vars.work}/training/int8" "${vars.work}/corpus/qa-dev"
    deps: ["${vars.work}/training/int8", "${vars.work}/corpus/qa-dev"]
    outputs: ["${vars.work}/training/int8/config.cfg"]

  - name: evaluate
    help: Score the test sets, in torch and in int8
    no_skip: true
    script:
      - >-
        python -m spacy_korqa evaluate "${vars.work}/training/ner-pruned"
        "${vars.work}/corpus/ner-test.spacy" --output "${vars.work}/metrics/ner-torch.json"
      - >-
        python -m spacy_korqa evaluate "${vars.work}/training/int8"
        "${vars.work}/corpus/ner-test.spacy" --output "${vars.work}/metrics/ner-int8.json"
      - >-
        python -m spacy_korqa evaluate "${vars.work}/training/qa/model-best"
        "${vars.work}/corpus/qa-test.spacy" --output "${vars.work}/metrics/qa-torch.json"
        --limit ${vars.questions}
      - >-
        python -m spacy_korqa evaluate "${vars.work}/training/int8"
        "${vars.work}/corpus/qa-test.spacy" --output "${vars.work}/metrics/qa-int8.json"
        --limit ${vars.questions}
    deps:
      - "${vars.work}/training/int8"
      - "${vars.work}/corpus/ner-test.spacy"
      - "${vars.work}/corpus/qa-test.spacy"
    outputs: ["${vars.work}/metrics"]

  - name: package
    help: Build the ko_korqa wheel
    no_skip: true
    script:
      - >-
        python -m spacy package "${vars.work}/training/int8" "${vars.work}/packages" --name korqa
        --version ${vars.version} --meta-path configs/meta.json --build wheel --force
    deps: ["${vars.work}/training/int8", configs/meta.json]
    outputs: ["${vars.work}/packages/ko_korqa-${vars.version}"]

  - name: ship
    help: Replace the tracked pipeline with the packaged one
    no_skip: true
    script:
      - python scripts/ship.py "${vars.work}/packages/ko_korqa-${vars.version}" pipelines/ko_korqa
    deps: ["${vars.work}/packages/ko_korqa-${vars.version}"]
    outputs: [pipelines/ko_korqa]

  - name: smoke-prepare
    help: Convert the project's own samples, and make a tiny encoder
    no_skip: true
    script:
      - python -m spacy_korqa convert assets/samples/entities.tsv "${vars.work}/corpus/smoke/ner.spacy"
      - python -m spacy_korqa convert assets/samples/questions.json "${vars.work}/corpus/smoke/qa.spacy"
      - >-
        python scripts/tiny_encoder.py "${vars.work}/training/smoke/encoder"
        assets/samples/entities.tsv assets/samples/questions.json
    deps: [assets/samples, scripts/tiny_encoder.py]
    outputs: ["${vars.work}/corpus/smoke", "${vars.work}/training/smoke/encoder"]

  - name: smoke-train
    help: Let both components learn the samples by heart
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/ner.cfg --output "${vars.work}/training/smoke/ner"
        --paths.train "${vars.work}/corpus/smoke/ner.spacy"
        --paths.dev "${vars.work}/corpus/smoke/ner.spacy"
        --components.korqa_ner.model.encoder.name "${vars.work}/training/smoke/encoder"
        --components.korqa_ner.model.encoder.layers 1 --components.korqa_ner.model.encoder.words 400
        --training.optimizer.learn_rate.warmup_steps 10 --training.max_steps 60
      - >-
        python -m spacy_korqa train configs/qa.cfg --output "${vars.work}/training/smoke/qa"
        --paths.train "${vars.work}/corpus/smoke/qa.spacy"
        --paths.dev "${vars.work}/corpus/smoke/qa.spacy"
        --components.korqa_qa.model.encoder.name "${vars.work}/training/smoke/encoder"
        --components.korqa_qa.model.encoder.layers 1
        --components.korqa_qa.model.encoder.pretrained_rate 1.0
        --training.optimizer.learn_rate.warmup_steps 10 --training.max_steps 120
    deps: [configs, "${vars.work}/corpus/smoke", "${vars.work}/training/smoke/encoder"]
    outputs: ["${vars.work}/training/smoke/ner", "${vars.work}/training/smoke/qa"]

  - name: smoke-package
    help: Export, score and package the tiny pipeline
    no_skip: true
    script:
      - >-
        python -m spacy_korqa export "${vars.work}/training/smoke/ner/model-best"
        "${vars.work}/training/smoke/qa/model-best" --output "${vars.work}/training/smoke/int8"
      - >-
        python -m spacy_korqa evaluate "${vars.work}/training/smoke/int8" "${vars.work}/corpus/smoke"
        --output "${vars.work}/metrics/smoke.json"
      - >-
        python -m spacy package "${vars.work}/training/smoke/int8" "${vars.work}/packages"
        --name korqa_smoke --version ${vars.version} --build wheel --force
    deps: ["${vars.work}/training/smoke/ner", "${vars.work}/training/smoke/qa"]
    outputs: ["${vars.work}/metrics/smoke.json", "${vars.work}/packages/ko_korqa_smoke-${vars.version}"]
