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
  # What the recognizer's teacher and the reader start from, and what the recognizer does.
  encoder: FacebookAI/xlm-roberta-base
  small_encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  # The KorQuAD questions that `evaluate` samples; 0 for all.
  questions: 500
  # Yours to bring: some 20 million characters of Korean Wikipedia, as JSONL with a `text` field.
  text: "${vars.work}/assets/kowiki.jsonl"
  entities: >-
    --gpu-id ${vars.gpu_id} --paths.train '${vars.work}/corpus/ner-train.spacy'
    --paths.dev '${vars.work}/corpus/ner-dev.spacy'
  student: >-
    --components.korqa_ner.model.encoder.name '${vars.small_encoder}'
    --components.korqa_ner.model.encoder.layers 2 --components.korqa_ner.model.encoder.pieces 16000
    --components.korqa_ner.model.encoder.depth 1 --components.korqa_ner.model.encoder.word_width 192
    --components.korqa_ner.model.encoder.pretrained_rate 0.2
  student_run: >-
    --gpu-id ${vars.gpu_id} --paths.dev '${vars.work}/corpus/ner-dev.spacy'
    --components.korqa_ner.model.context.width 96 --components.korqa_ner.model.encoder.train_vectors true
  reader: >-
    --components.korqa_qa.model.encoder.name '${vars.encoder}'
    --components.korqa_qa.model.encoder.layers 10
  # Few questions without an answer: the later runs teach those, in Korean.
  mixed_questions: >-
    --gpu-id ${vars.gpu_id} --paths.train '${vars.work}/corpus/qa-mixed'
    --paths.dev '${vars.work}/corpus/qa-dev' --components.korqa_qa.distractors 0.1
    --corpora.train.other_passage 0.03 --corpora.train.less_sentence 0.07
    --corpora.train.single_sentence 0.1 --training.batcher.size 16
    --training.optimizer.learn_rate.warmup_steps 40
  # The last step is kept, so these runs score only a few questions, which is slow in torch.
  korean_questions: >-
    --gpu-id ${vars.gpu_id} --paths.dev '${vars.work}/corpus/qa-dev' --corpora.dev.limit 5
    --components.korqa_qa.model.encoder.pieces 16000 --training.batcher.size 16
    --corpora.train.other_passage 0.06 --corpora.train.less_sentence 0.08
    --corpora.train.single_sentence 0.15 --training.optimizer.learn_rate.warmup_steps 40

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
  - dest: assets/downloads/jaquad.json
    url: https://raw.githubusercontent.com/SkelterLabsInc/JaQuAD/23f5d72cc273c49b35e2d9efe0f51757aa1770bd/data/{split}/jaquad_{split}_{part:04}.json
    parts: {train: 30, dev: 4}
    local: qa-other/jaquad.json.gz
    description: JaQuAD (CC BY-SA 3.0)
  - dest: assets/downloads/jsquad.json
    url: https://raw.githubusercontent.com/yahoojapan/JGLUE/1f30aaaf/datasets/jsquad-v1.3/valid-v1.3.json
    local: qa-other/jsquad.json.gz
    description: JSQuAD, of JGLUE (CC BY-SA 4.0)
  - dest: assets/downloads/korquad-test.json
    url: https://korquad.github.io/dataset/KorQuAD_v1.0_dev.json
    local: korquad/KorQuAD_v1.0_dev.json
    checksum: 03599c8ffc21b6fbe2c11ff4949b308a
    description: KorQuAD 1.0, dev set; for testing only (CC BY-ND 2.0 KR)

workflows:
  all: [
    fetch, convert, add-entities, add-questions,
    train-teacher, export-teacher, label, start-ner, prune-ner, train-ner,
    start-qa, prune-qa, transfer-qa, shrink-qa, train-qa,
    more-entities, finish-teacher, export-finished-teacher, label-again, finish-ner, invent-names, polish-ner,
    more-questions, finish-qa,
    export, calibrate, evaluate, package,
  ]
  smoke: [smoke-prepare, smoke-train, smoke-package]

# `no_skip`, because weasel cannot see that code has changed. `korqa train` skips a finished run.
# A step that feeds a long run may be skipped: new last bits in its output would restart that run.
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
      - python -m spacy_korqa convert "${vars.work}/corpus/qa-train" "${vars.work}/corpus/qa-mixed/korean.spacy"
      - python -m spacy_korqa convert "${vars.work}/assets/downloads/jaquad.json" "${vars.work}/corpus/qa-mixed/jaquad.spacy"
      - python -m spacy_korqa convert "${vars.work}/assets/downloads/jsquad.json" "${vars.work}/corpus/qa-mixed/jsquad.spacy"
      - >-
        python -m spacy_korqa convert "${vars.work}/assets/downloads/klue-ner-test.tsv"
        "${vars.work}/corpus/ner-test.spacy"
      - >-
        python -m spacy_korqa convert "${vars.work}/assets/downloads/korquad-test.json"
        "${vars.work}/corpus/qa-test.spacy"
    deps: ["${vars.work}/assets/downloads"]
    outputs: ["${vars.work}/corpus"]

  - name: add-entities
    help: Put the project's model-labelled sentences beside KLUE's
    no_skip: true
    script:
      - python -m spacy_korqa convert "${vars.work}/corpus/ner-train.spacy" "${vars.work}/corpus/ner-round-1/klue.spacy"
      - python -m spacy_korqa convert assets/written/entities-1.txt "${vars.work}/corpus/ner-round-1/written.spacy"
    deps: [assets/written/entities-1.txt, "${vars.work}/corpus/ner-train.spacy"]
    outputs: ["${vars.work}/corpus/ner-round-1"]

  - name: add-questions
    help: Put its model-labelled questions beside the public ones, each on its passage's side of the split
    no_skip: true
    script:
      - python -m spacy_korqa convert "${vars.work}/corpus/qa-train" "${vars.work}/corpus/qa-round-1/public.spacy"
      - python -m spacy_korqa convert "${vars.work}/corpus/qa-dev" "${vars.work}/corpus/qa-dev-all/public.spacy"
      - >-
        python scripts/join_questions.py assets/written/questions-1.csv "${vars.work}/corpus/qa-train"
        "${vars.work}/corpus/qa-round-1/written.spacy"
      - >-
        python scripts/join_questions.py assets/written/questions-1.csv "${vars.work}/corpus/qa-dev"
        "${vars.work}/corpus/qa-dev-all/written.spacy"
    deps: [assets/written/questions-1.csv, "${vars.work}/corpus/qa-train", "${vars.work}/corpus/qa-dev"]
    outputs: ["${vars.work}/corpus/qa-round-1", "${vars.work}/corpus/qa-dev-all"]

  - name: train-teacher
    help: Train a large recognizer, or resume it
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/ner.cfg --output "${vars.work}/training/teacher"
        ${vars.entities} --paths.vocab_text "${vars.text}"
        --components.korqa_ner.model.encoder.name "${vars.encoder}"
        --components.korqa_ner.model.encoder.layers 8
        --components.korqa_ner.model.encoder.word_width 256
        --components.korqa_ner.model.encoder.pretrained_rate 0.05
        --training.optimizer.learn_rate.initial_rate 0.0015
        --training.optimizer.learn_rate.warmup_steps 60
        --training.max_steps 1270 --training.eval_frequency 635
    deps: [configs/ner.cfg, "${vars.work}/corpus/ner-train.spacy", "${vars.work}/corpus/ner-dev.spacy"]
    outputs: ["${vars.work}/training/teacher/model-last"]

  - name: export-teacher
    help: Give it int8 weights, which label faster
    script:
      - >-
        python -m spacy_korqa export "${vars.work}/training/teacher/model-last"
        --output "${vars.work}/training/teacher-int8"
    deps: ["${vars.work}/training/teacher/model-last"]
    outputs: ["${vars.work}/training/teacher-int8"]

  - name: label
    help: Let it label news and Wikipedia, or resume that
    no_skip: true
    script:
      - >-
        python -m spacy_korqa label "${vars.work}/training/teacher-int8"
        "${vars.work}/corpus/qa-train/klue-mrc-part.spacy"
        --output "${vars.work}/corpus/model-labelled/klue-mrc" --chars 3500000
      - >-
        python -m spacy_korqa label "${vars.work}/training/teacher-int8" "${vars.text}"
        --output "${vars.work}/corpus/model-labelled/wikipedia" --chars 1500000
    deps: ["${vars.work}/training/teacher-int8", "${vars.work}/corpus/qa-train"]
    outputs: ["${vars.work}/corpus/model-labelled"]

  - name: start-ner
    help: Train a small recognizer just far enough to prune it
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/ner.cfg --output "${vars.work}/training/ner-start"
        ${vars.entities} ${vars.student} --paths.vocab_text "${vars.text}"
        --training.optimizer.learn_rate.initial_rate 0.002
        --training.optimizer.learn_rate.warmup_steps 40 --training.max_steps 200
    deps: [configs/ner.cfg, "${vars.work}/corpus/ner-train.spacy", "${vars.work}/corpus/ner-dev.spacy"]
    outputs: ["${vars.work}/training/ner-start/model-last"]

  - name: prune-ner
    help: Keep a quarter of its feed-forward units
    script:
      - >-
        python -m spacy_korqa prune "${vars.work}/training/ner-start/model-last"
        "${vars.work}/corpus/ner-train.spacy" --output "${vars.work}/training/ner-pruned" --keep 0.25
    deps: ["${vars.work}/training/ner-start/model-last", "${vars.work}/corpus/ner-train.spacy"]
    outputs: ["${vars.work}/training/ner-pruned"]

  - name: train-ner
    help: Train it on the corpus, on varied copies and on the teacher's labels, or resume
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/ner-bilstm-crf.cfg --output "${vars.work}/training/ner"
        ${vars.student} ${vars.student_run} --paths.train "${vars.work}/corpus/ner-round-1"
        --paths.model_labelled "${vars.work}/corpus/model-labelled"
        --paths.encoder_from "${vars.work}/training/ner-pruned" --corpora.train.copies 2
        --training.optimizer.learn_rate.initial_rate 0.002
        --training.max_steps 13000 --training.eval_frequency 3250
    deps:
      - configs
      - "${vars.work}/training/ner-pruned"
      - "${vars.work}/corpus/ner-round-1"
      - "${vars.work}/corpus/model-labelled"
    outputs: ["${vars.work}/training/ner/model-last"]

  - name: start-qa
    help: Train the reader just far enough to prune it
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/qa.cfg --output "${vars.work}/training/qa-start"
        ${vars.mixed_questions} ${vars.reader} --paths.vocab_text "${vars.text}"
        --components.korqa_qa.model.encoder.pieces 48000
        --training.optimizer.learn_rate.total_steps 4000
        --training.max_steps 200 --training.eval_frequency 1000 --corpora.dev.limit 5
    deps: [configs/qa.cfg, "${vars.work}/corpus/qa-mixed", "${vars.work}/corpus/qa-dev"]
    outputs: ["${vars.work}/training/qa-start/model-last"]

  - name: prune-qa
    help: Keep half of its feed-forward units
    script:
      - >-
        python -m spacy_korqa prune "${vars.work}/training/qa-start/model-last"
        "${vars.work}/corpus/qa-train" --output "${vars.work}/training/qa-pruned" --keep 0.5 --sample 120
    deps: ["${vars.work}/training/qa-start/model-last", "${vars.work}/corpus/qa-train"]
    outputs: ["${vars.work}/training/qa-pruned"]

  - name: transfer-qa
    help: Train it on Japanese and Korean questions, or resume
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/qa.cfg --output "${vars.work}/training/qa-transfer"
        ${vars.mixed_questions} --paths.encoder_from "${vars.work}/training/qa-pruned" --system.seed 1
        --components.korqa_qa.model.encoder.pretrained_rate 0.07
        --training.optimizer.learn_rate.total_steps 4000
        --training.max_steps 1600 --training.eval_frequency 200 --corpora.dev.limit 5
    deps: [configs/qa.cfg, "${vars.work}/corpus/qa-mixed", "${vars.work}/corpus/qa-dev", "${vars.work}/training/qa-pruned"]
    outputs: ["${vars.work}/training/qa-transfer/model-last"]

  - name: shrink-qa
    help: Drop the Japanese pieces
    script:
      - >-
        python -m spacy_korqa prune "${vars.work}/training/qa-transfer/model-last"
        "${vars.work}/corpus/qa-round-1" --output "${vars.work}/training/qa-korean" --keep 1
        --pieces 16000 --vocab-text "${vars.text}"
    deps: ["${vars.work}/training/qa-transfer/model-last", "${vars.work}/corpus/qa-round-1"]
    outputs: ["${vars.work}/training/qa-korean"]

  - name: train-qa
    help: Train it on Korean alone, or resume
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/qa.cfg --output "${vars.work}/training/qa"
        ${vars.reader} ${vars.korean_questions} --paths.train "${vars.work}/corpus/qa-round-1"
        --paths.encoder_from "${vars.work}/training/qa-korean"
        --components.korqa_qa.model.encoder.pretrained_rate 0.05
        --training.max_steps 1400 --training.eval_frequency 700
    deps: [configs/qa.cfg, "${vars.work}/training/qa-korean", "${vars.work}/corpus/qa-round-1"]
    outputs: ["${vars.work}/training/qa/model-last"]

  - name: more-entities
    help: Add the second set of model-labelled sentences
    no_skip: true
    script:
      - python -m spacy_korqa convert "${vars.work}/corpus/ner-round-1" "${vars.work}/corpus/ner-round-2/first.spacy"
      - python -m spacy_korqa convert assets/written/entities-2.txt "${vars.work}/corpus/ner-round-2/written.spacy"
    deps: [assets/written/entities-2.txt, "${vars.work}/corpus/ner-round-1"]
    outputs: ["${vars.work}/corpus/ner-round-2"]

  - name: finish-teacher
    help: Train the teacher's encoder on, under a new head, with all the sentences, or resume
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/ner.cfg --output "${vars.work}/training/teacher-final"
        --gpu-id ${vars.gpu_id} --paths.train "${vars.work}/corpus/ner-round-2"
        --paths.dev "${vars.work}/corpus/ner-dev.spacy"
        --paths.encoder_from "${vars.work}/training/teacher/model-last" --system.seed 1
        --components.korqa_ner.model.encoder.pretrained_rate 0.04
        --training.optimizer.learn_rate.initial_rate 0.0015
        --training.optimizer.learn_rate.warmup_steps 60
        --training.max_steps 900 --training.eval_frequency 900
    deps: [configs/ner.cfg, "${vars.work}/training/teacher/model-last", "${vars.work}/corpus/ner-round-2"]
    outputs: ["${vars.work}/training/teacher-final/model-last"]

  - name: export-finished-teacher
    help: Give it int8 weights
    script:
      - >-
        python -m spacy_korqa export "${vars.work}/training/teacher-final/model-last"
        --output "${vars.work}/training/teacher-final-int8"
    deps: ["${vars.work}/training/teacher-final/model-last"]
    outputs: ["${vars.work}/training/teacher-final-int8"]

  - name: label-again
    help: Let it label news and Wikipedia anew, or resume that
    no_skip: true
    script:
      - >-
        python -m spacy_korqa label "${vars.work}/training/teacher-final-int8"
        "${vars.work}/corpus/qa-train/klue-mrc-part.spacy"
        --output "${vars.work}/corpus/model-labelled-2/klue-mrc" --chars 3500000
      - >-
        python -m spacy_korqa label "${vars.work}/training/teacher-final-int8" "${vars.text}"
        --output "${vars.work}/corpus/model-labelled-2/wikipedia" --chars 4000000
    deps: ["${vars.work}/training/teacher-final-int8", "${vars.work}/corpus/qa-train"]
    outputs: ["${vars.work}/corpus/model-labelled-2"]

  - name: finish-ner
    help: Train the recognizer's encoder on, under new layers, with all the sentences, or resume
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/ner-bilstm-crf.cfg --output "${vars.work}/training/ner-final"
        ${vars.student} ${vars.student_run} --paths.train "${vars.work}/corpus/ner-round-2"
        --paths.model_labelled "${vars.work}/corpus/model-labelled-2" --corpora.train.copies 2
        --paths.encoder_from "${vars.work}/training/ner/model-last" --system.seed 1 --training.dropout 0.2
        --training.optimizer.learn_rate.initial_rate 0.0015
        --training.max_steps 12000 --training.eval_frequency 4000
    deps:
      - configs
      - "${vars.work}/training/ner/model-last"
      - "${vars.work}/corpus/ner-round-2"
      - "${vars.work}/corpus/model-labelled-2"
    outputs: ["${vars.work}/training/ner-final/model-last"]

  - name: invent-names
    help: Put sentences with invented names beside KLUE's
    no_skip: true
    script:
      - python -m spacy_korqa convert "${vars.work}/corpus/ner-train.spacy" "${vars.work}/corpus/ner-polish/klue.spacy"
      - python scripts/invent_names.py "${vars.work}/corpus/ner-round-2" "${vars.work}/corpus/ner-polish/names.spacy"
    deps: [scripts/invent_names.py, "${vars.work}/corpus/ner-round-2"]
    outputs: ["${vars.work}/corpus/ner-polish"]

  - name: polish-ner
    help: End with one pass over those, or resume
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/ner-continue.cfg --output "${vars.work}/training/ner-polished"
        --gpu-id ${vars.gpu_id} --paths.start "${vars.work}/training/ner-final/model-last"
        --paths.train "${vars.work}/corpus/ner-polish" --paths.dev "${vars.work}/corpus/ner-dev.spacy"
        --corpora.train.reminders false --training.batcher.size 32 --training.dropout 0.3
        --training.optimizer.learn_rate.initial_rate 0.0006
        --training.max_steps 790 --training.eval_frequency 790
    deps: [configs/ner-continue.cfg, "${vars.work}/training/ner-final/model-last", "${vars.work}/corpus/ner-polish"]
    outputs: ["${vars.work}/training/ner-polished/model-last"]

  - name: more-questions
    help: Add the second set of model-labelled questions, and those on office and support texts
    no_skip: true
    script:
      - python -m spacy_korqa convert "${vars.work}/corpus/qa-round-1" "${vars.work}/corpus/qa-round-2/first.spacy"
      - >-
        python scripts/join_questions.py assets/written/questions-2.csv "${vars.work}/corpus/qa-train"
        "${vars.work}/corpus/qa-round-2/written.spacy"
      - >-
        python -m spacy_korqa convert assets/written/office.json "${vars.work}/corpus/qa-round-2/office.spacy"
        --dev "${vars.work}/corpus/qa-dev-all/office.spacy" --dev-share 0.15
    deps: [assets/written, "${vars.work}/corpus/qa-round-1"]
    outputs: ["${vars.work}/corpus/qa-round-2", "${vars.work}/corpus/qa-dev-all/office.spacy"]

  - name: finish-qa
    help: Train the reader's encoder on, under a new head, with all the Korean questions, or resume
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train configs/qa.cfg --output "${vars.work}/training/qa-final"
        ${vars.reader} ${vars.korean_questions} --paths.train "${vars.work}/corpus/qa-round-2"
        --paths.encoder_from "${vars.work}/training/qa/model-last" --system.seed 2
        --components.korqa_qa.model.encoder.pretrained_rate 0.04
        --training.max_steps 1900 --training.eval_frequency 950
    deps: [configs/qa.cfg, "${vars.work}/training/qa/model-last", "${vars.work}/corpus/qa-round-2"]
    outputs: ["${vars.work}/training/qa-final/model-last"]

  - name: export
    help: Join both into one pipeline with int8 weights
    no_skip: true
    script:
      - >-
        python -m spacy_korqa export "${vars.work}/training/ner-polished/model-last"
        "${vars.work}/training/qa-final/model-last" --output "${vars.work}/training/int8"
        --set 'components.korqa_ner.label_thresholds={"PS":0.5,"LC":0.5,"OG":0.5,"DT":0.5,"TI":0.5,"QT":0.5}'
    deps: ["${vars.work}/training/ner-polished/model-last", "${vars.work}/training/qa-final/model-last"]
    outputs: ["${vars.work}/training/int8"]

  - name: calibrate
    help: Fit the answers' scores and their threshold on the validation questions
    no_skip: true
    script:
      # Most of these questions are easy: to answer 92% of all is to answer about 85% of the public ones.
      - python -m spacy_korqa calibrate "${vars.work}/training/int8" "${vars.work}/corpus/qa-dev-all" --answered 0.92
    deps: ["${vars.work}/training/int8", "${vars.work}/corpus/qa-dev-all"]
    outputs: ["${vars.work}/training/int8/config.cfg"]

  - name: evaluate
    help: Score the test sets, in torch and in int8
    no_skip: true
    script:
      - >-
        python -m spacy_korqa evaluate "${vars.work}/training/ner-polished/model-last"
        "${vars.work}/corpus/ner-test.spacy" --output "${vars.work}/metrics/ner-torch.json"
      - >-
        python -m spacy_korqa evaluate "${vars.work}/training/int8"
        "${vars.work}/corpus/ner-test.spacy" --output "${vars.work}/metrics/ner-int8.json"
      - >-
        python -m spacy_korqa evaluate "${vars.work}/training/qa-final/model-last"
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
