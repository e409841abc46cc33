title: Transfer from other languages
description: >
  The reader's tables in docs/transfer.md. Run them from the root, after its `fetch` and `convert`,
  as in `spacy project run languages experiments/transfer`.

vars:
  # A folder that holds each asset under its `local` name; empty to download them.
  data: ""
  # Where corpora, runs and scores go, as in the root project.
  work: "../.."
  encoder: google-bert/bert-base-multilingual-cased
  # For `translate`: SQuAD files to train on and to test on, each with its translation into the
  # other's language.
  train: "${vars.work}/assets/downloads/xquad-train.json"
  train_translated: "${vars.work}/assets/downloads/xquad-train-translated.json"
  test: "${vars.work}/assets/downloads/xquad-test.json"
  test_translated: "${vars.work}/assets/downloads/xquad-test-translated.json"
  translate_steps: 100
  # One pass over 2,000 questions and the unanswerable ones that are made from them.
  steps: 200
  row: >-
    ../../configs/qa.cfg --components.korqa_qa.model.encoder.layers 6
    --components.korqa_qa.model.encoder.pretrained_rate 0.08
    --training.optimizer.learn_rate.warmup_steps 20
    --training.eval_frequency 100000 --corpora.dev.limit 5

assets:
  - dest: squad-en.json
    url: https://rajpurkar.github.io/SQuAD-explorer/dataset/train-v1.1.json
    local: qa-other/squad-en.json.gz
    description: SQuAD 1.1 (CC BY-SA 4.0)
  - dest: jsquad.json
    url: https://raw.githubusercontent.com/yahoojapan/JGLUE/1f30aaaf/datasets/jsquad-v1.3/valid-v1.3.json
    local: qa-other/jsquad.json.gz
    description: JSQuAD, of JGLUE (CC BY-SA 4.0)
  - dest: xquad-en.json
    url: https://raw.githubusercontent.com/google-deepmind/xquad/7d30520c/xquad.en.json
    local: qa-other/xquad-en.json.gz
    description: XQuAD in English (CC BY-SA 4.0)
  - dest: xquad-zh.json
    url: https://raw.githubusercontent.com/google-deepmind/xquad/7d30520c/xquad.zh.json
    local: qa-other/xquad-zh.json.gz
    description: XQuAD in Chinese (CC BY-SA 4.0)

workflows:
  languages: [fetch, languages-convert, languages-train, languages-score]
  translate: [translate-convert, translate-train, translate-score]
  xquad: [fetch, split-xquad, translate-convert, translate-train, translate-score]

commands:
  - name: fetch
    help: Bring the corpora
    no_skip: true
    script:
      - python -m spacy_korqa fetch "${vars.work}/assets/downloads" --local "${vars.data}"

  - name: languages-convert
    help: Convert the English and the Japanese questions
    no_skip: true
    script:
      - >-
        python -m spacy_korqa convert "${vars.work}/assets/downloads/squad-en.json" "${vars.work}/corpus/qa-en.spacy"
        --exclude "${vars.work}/assets/downloads/xquad-en.json"
      - python -m spacy_korqa convert "${vars.work}/assets/downloads/jsquad.json" "${vars.work}/corpus/qa-ja.spacy"
    outputs: ["${vars.work}/corpus/qa-en.spacy", "${vars.work}/corpus/qa-ja.spacy"]

  - name: languages-train
    help: Train a reader on 2,000 questions of each language
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train ${vars.row} -o "${vars.work}/training/languages/ja"
        --paths.train "${vars.work}/corpus/qa-ja.spacy" --paths.dev "${vars.work}/corpus/qa-dev"
        --corpora.train.limit 2000 --training.max_steps ${vars.steps}
        --components.korqa_qa.model.encoder.name "${vars.encoder}"
      - >-
        python -m spacy_korqa train ${vars.row} -o "${vars.work}/training/languages/ko"
        --paths.train "${vars.work}/corpus/qa-train" --paths.dev "${vars.work}/corpus/qa-dev"
        --corpora.train.limit 2000 --training.max_steps ${vars.steps}
        --components.korqa_qa.model.encoder.name "${vars.encoder}"
      - >-
        python -m spacy_korqa train ${vars.row} -o "${vars.work}/training/languages/ja-then-ko"
        --paths.train "${vars.work}/corpus/qa-train" --paths.dev "${vars.work}/corpus/qa-dev"
        --corpora.train.limit 2000 --training.max_steps ${vars.steps}
        --paths.encoder_from "${vars.work}/training/languages/ja/model-last"
      - >-
        python -m spacy_korqa train ${vars.row} -o "${vars.work}/training/languages/en"
        --paths.train "${vars.work}/corpus/qa-en.spacy" --paths.dev "${vars.work}/corpus/qa-dev"
        --corpora.train.limit 2000 --training.max_steps ${vars.steps}
        --components.korqa_qa.model.encoder.name "${vars.encoder}"
      - >-
        python -m spacy_korqa train ${vars.row} -o "${vars.work}/training/languages/ko-xlmr"
        --paths.train "${vars.work}/corpus/qa-train" --paths.dev "${vars.work}/corpus/qa-dev"
        --corpora.train.limit 2000 --training.max_steps ${vars.steps}
        --components.korqa_qa.model.encoder.name FacebookAI/xlm-roberta-base
    deps: [../../configs/qa.cfg, "${vars.work}/corpus/qa-train", "${vars.work}/corpus/qa-ja.spacy"]
    outputs: ["${vars.work}/training/languages"]

  - name: languages-score
    help: Score each on the Korean validation questions, and count the pieces shared with Korean
    no_skip: true
    script:
      - python ../score.py "${vars.work}/training/languages" "${vars.work}/corpus/qa-dev" --int8 en ja ko ja-then-ko ko-xlmr
      - >-
        python overlap.py "${vars.encoder}" "${vars.work}/corpus/qa-dev"
        "${vars.work}/corpus/qa-en.spacy" "${vars.work}/corpus/qa-ja.spacy" "${vars.work}/corpus/qa-train"
      - python overlap.py FacebookAI/xlm-roberta-base "${vars.work}/corpus/qa-dev" "${vars.work}/corpus/qa-train"
    deps: ["${vars.work}/training/languages"]
    outputs: ["${vars.work}/training/languages"]

  - name: split-xquad
    help: Let XQuAD's English and Chinese stand for the four files
    no_skip: true
    script:
      - python split_xquad.py "${vars.work}/assets/downloads"

  - name: translate-convert
    help: Convert the four files, and find the translated answers again
    no_skip: true
    script:
      - python -m spacy_korqa convert "${vars.train}" "${vars.work}/corpus/translate/train/original.spacy"
      - python -m spacy_korqa convert "${vars.train_translated}" "${vars.work}/corpus/translate/train/translated.spacy" --translated
      - python -m spacy_korqa convert "${vars.test}" "${vars.work}/corpus/translate/test.spacy"
      - python -m spacy_korqa convert "${vars.test_translated}" "${vars.work}/corpus/translate/test-translated.spacy" --translated
    outputs: ["${vars.work}/corpus/translate"]

  - name: translate-train
    help: Train on the original, on its translation, and on both, for equal steps
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train ${vars.row} -o "${vars.work}/training/translate/zero-shot"
        --paths.train "${vars.work}/corpus/translate/train/original.spacy" --paths.dev "${vars.work}/corpus/translate/train/original.spacy"
        --training.max_steps ${vars.translate_steps} --components.korqa_qa.model.encoder.name "${vars.encoder}"
      - >-
        python -m spacy_korqa train ${vars.row} -o "${vars.work}/training/translate/translate-train"
        --paths.train "${vars.work}/corpus/translate/train/translated.spacy" --paths.dev "${vars.work}/corpus/translate/train/translated.spacy"
        --training.max_steps ${vars.translate_steps} --components.korqa_qa.model.encoder.name "${vars.encoder}"
      - >-
        python -m spacy_korqa train ${vars.row} -o "${vars.work}/training/translate/translate-train-all"
        --paths.train "${vars.work}/corpus/translate/train" --paths.dev "${vars.work}/corpus/translate/train"
        --training.max_steps ${vars.translate_steps} --components.korqa_qa.model.encoder.name "${vars.encoder}"
    deps: [../../configs/qa.cfg, "${vars.work}/corpus/translate"]
    outputs: ["${vars.work}/training/translate"]

  - name: translate-score
    help: Score the three on the test file, and the first on its translation, which is translate-test
    no_skip: true
    script:
      - >-
        python ../score.py "${vars.work}/training/translate" "${vars.work}/corpus/translate/test.spacy"
        --int8 zero-shot translate-train translate-train-all
      - >-
        python -m spacy_korqa evaluate "${vars.work}/training/translate/zero-shot/int8"
        "${vars.work}/corpus/translate/test-translated.spacy"
    deps: ["${vars.work}/training/translate"]
    outputs: ["${vars.work}/training/translate"]

  - name: mixed
    help: Score ko_korqa on Korean with English mixed in, and romanised
    no_skip: true
    script:
      - python mixed.py mixed.jsonl "${vars.work}/corpus/mixed"
    deps: [mixed.jsonl]
