title: korqa's experiments
description: >
  The comparisons in docs/designs.md. Run them from the root, as in
  `spacy project run kmou experiments`. KMOU is for non-commercial use, and konec's text is
  KLUE's test set, so nothing that is trained here may be shipped.

vars:
  # A folder that holds each asset under its `local` name; empty to download them.
  data: ""
  # Where corpora, runs and scores go. The reader's rows, and `continue`, need the corpora that
  # the root project's `convert` wrote under the same folder.
  work: ".."
  encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  # What the rows of a table have in common.
  kmou: >-
    --paths.train '${vars.work}/corpus/kmou-train.spacy' --paths.dev '${vars.work}/corpus/kmou-dev.spacy'
  kmou_row: >-
    --paths.encoder_from '${vars.work}/training/kmou/encoder/model-last'
    --cache '${vars.work}/training/kmou/vectors.sqlite' --components.korqa_ner.model.encoder.frozen true
    --training.max_steps 1000 --training.eval_frequency 1000
    --training.optimizer.learn_rate.initial_rate 0.004
  konec15: >-
    --paths.train '${vars.work}/corpus/konec15-train.spacy' --paths.dev '${vars.work}/corpus/konec15-dev.spacy'
  konec134: >-
    --paths.train '${vars.work}/corpus/konec134-train.spacy' --paths.dev '${vars.work}/corpus/konec134-dev.spacy'
  konec_row: >-
    --paths.encoder_from '${vars.work}/training/konec/encoder/model-last'
    --cache '${vars.work}/training/konec/vectors.sqlite' --components.korqa_ner.model.encoder.frozen true
    --training.max_steps 800 --training.eval_frequency 800
    --training.optimizer.learn_rate.initial_rate 0.008
  reader_row: >-
    --paths.train '${vars.work}/corpus/qa-train' --paths.dev '${vars.work}/corpus/qa-dev'
    --paths.encoder_from ko_korqa --cache '${vars.work}/training/reader/vectors.sqlite'
    --components.korqa_qa.model.encoder.frozen true --components.korqa_qa.distractors 0
    --corpora.train.share 0.4 --training.max_steps 800 --training.eval_frequency 800
    --training.optimizer.learn_rate.initial_rate 0.002

assets:
  - dest: kmou.tar.gz
    url: https://github.com/kmounlp/NER/archive/1e557de7.tar.gz
    local: kmou/corpus.tar.gz
    description: The NER corpus of Korea Maritime and Ocean University's NLP lab (non-commercial)
  - dest: konec.tsv
    url: https://raw.githubusercontent.com/korean-named-entity/konec/b6c98a45/konec/konec-dev.tsv
    local: konec/konec-dev.tsv.gz
    description: konec, KLUE's dev sentences with 134 fine types (CC BY-SA 4.0)

workflows:
  kmou: [fetch, kmou-encoder, kmou-train, kmou-score]
  konec: [fetch, konec-encoder, konec-train, konec-score]
  reader: [reader-train, reader-score]
  continue: [fetch, continue-train, continue-score]

commands:
  - name: fetch
    help: Bring and convert the two corpora
    no_skip: true
    script:
      - python -m spacy_korqa fetch "${vars.work}/assets/downloads" --local "${vars.data}"
      - >-
        python -m spacy_korqa convert "${vars.work}/assets/downloads/kmou.tar.gz" "${vars.work}/corpus/kmou-train.spacy"
        --dev "${vars.work}/corpus/kmou-dev.spacy" --dev-match "EXOBRAIN_NE_CORPUS_0(09|10)"
      - >-
        python -m spacy_korqa convert "${vars.work}/assets/downloads/konec.tsv" "${vars.work}/corpus/konec134-train.spacy"
        --dev "${vars.work}/corpus/konec134-dev.spacy" --dev-share 0.2
      - >-
        python -m spacy_korqa convert "${vars.work}/assets/downloads/konec.tsv" "${vars.work}/corpus/konec15-train.spacy"
        --dev "${vars.work}/corpus/konec15-dev.spacy" --dev-share 0.2 --rename
        PS*=PS,LC*=LC,OG*=OG,AF*=AF,DT*=DT,TI*=TI,CV*=CV,AM*=AM,PT*=PT,QT*=QT,FD*=FD,TR*=TR,EV*=EV,MT*=MT,TM*=TM
    outputs: ["${vars.work}/corpus"]

  - name: kmou-encoder
    help: Fine-tune the encoder that every row starts from, for one pass
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train ../configs/ner.cfg -o "${vars.work}/training/kmou/encoder" ${vars.kmou}
        --components.korqa_ner.model.encoder.name "${vars.encoder}"
        --components.korqa_ner.model.encoder.pieces 16000 --components.korqa_ner.model.encoder.words 0
        --components.korqa_ner.model.encoder.pretrained_rate 0.25
        --training.max_steps 720 --training.eval_frequency 720
    deps: ["${vars.work}/corpus/kmou-train.spacy"]
    outputs: ["${vars.work}/training/kmou/encoder"]

  - name: kmou-train
    help: Train the five designs on that encoder, frozen
    no_skip: true
    script:
      - python -m spacy_korqa train ../configs/ner-softmax.cfg -o "${vars.work}/training/kmou/softmax" ${vars.kmou} ${vars.kmou_row}
      - python -m spacy_korqa train ../configs/ner.cfg -o "${vars.work}/training/kmou/crf" ${vars.kmou} ${vars.kmou_row}
      - python -m spacy_korqa train ../configs/ner-bilstm-softmax.cfg -o "${vars.work}/training/kmou/bilstm-softmax" ${vars.kmou} ${vars.kmou_row}
      - python -m spacy_korqa train ../configs/ner-bilstm-crf.cfg -o "${vars.work}/training/kmou/bilstm-crf" ${vars.kmou} ${vars.kmou_row}
      - python -m spacy_korqa train ../configs/ner-lan.cfg -o "${vars.work}/training/kmou/lan" ${vars.kmou} ${vars.kmou_row}
    deps: ["../configs", "${vars.work}/training/kmou/encoder"]
    outputs: ["${vars.work}/training/kmou"]

  - name: kmou-score
    help: Export, score and time each, and tabulate
    no_skip: true
    script:
      - python score.py "${vars.work}/training/kmou" "${vars.work}/corpus/kmou-dev.spacy" --int8 softmax crf bilstm-softmax bilstm-crf lan lan:viterbi
    deps: ["${vars.work}/training/kmou"]
    outputs: ["${vars.work}/training/kmou"]

  - name: konec-encoder
    help: Fine-tune ko_korqa's encoder on the 134 types
    no_skip: true
    script:
      - >-
        python -m spacy_korqa train ../configs/ner-softmax.cfg -o "${vars.work}/training/konec/encoder" ${vars.konec134}
        --paths.encoder_from ko_korqa --training.optimizer.learn_rate.initial_rate 0.003
        --training.optimizer.learn_rate.warmup_steps 40
        --training.max_steps 500 --training.eval_frequency 500
    deps: ["${vars.work}/corpus/konec134-train.spacy"]
    outputs: ["${vars.work}/training/konec/encoder"]

  - name: konec-train
    help: Train a CRF and LAN on that encoder, frozen, at 15 and at 134 types
    no_skip: true
    script:
      - python -m spacy_korqa train ../configs/ner.cfg -o "${vars.work}/training/konec/crf15" ${vars.konec15} ${vars.konec_row}
      - python -m spacy_korqa train ../configs/ner-lan.cfg -o "${vars.work}/training/konec/lan15" ${vars.konec15} ${vars.konec_row}
      - python -m spacy_korqa train ../configs/ner.cfg -o "${vars.work}/training/konec/crf134" ${vars.konec134} ${vars.konec_row}
      - python -m spacy_korqa train ../configs/ner-lan.cfg -o "${vars.work}/training/konec/lan134" ${vars.konec134} ${vars.konec_row}
    deps: ["../configs", "${vars.work}/training/konec/encoder"]
    outputs: ["${vars.work}/training/konec"]

  - name: konec-score
    help: Export, score and tabulate, and time the decoding
    no_skip: true
    script:
      - python score.py "${vars.work}/training/konec" "${vars.work}/corpus/konec15-dev.spacy" --int8 crf15 lan15 lan15:viterbi
      - python score.py "${vars.work}/training/konec" "${vars.work}/corpus/konec134-dev.spacy" --int8 crf134 lan134 lan134:viterbi
      - python ../benchmarks/decoding.py "${vars.work}/training/konec" "${vars.work}/corpus/konec15-dev.spacy" crf15 lan15 crf134 lan134
    deps: ["${vars.work}/training/konec"]
    outputs: ["${vars.work}/training/konec"]

  - name: reader-train
    help: Train the eight readers on ko_korqa's encoder, frozen
    no_skip: true
    script:
      - python -m spacy_korqa train ../configs/qa.cfg -o "${vars.work}/training/reader/plain" ${vars.reader_row}
      - >-
        python -m spacy_korqa train ../configs/qa.cfg -o "${vars.work}/training/reader/match" ${vars.reader_row}
        --components.korqa_qa.model.exact_match true
      - >-
        python -m spacy_korqa train ../configs/qa.cfg -o "${vars.work}/training/reader/frequency" ${vars.reader_row}
        --components.korqa_qa.model.term_frequency true
      - >-
        python -m spacy_korqa train ../configs/qa-features.cfg -o "${vars.work}/training/reader/entities" ${vars.reader_row}
        --components.korqa_qa.model.exact_match false --components.korqa_qa.model.term_frequency false
      - python -m spacy_korqa train ../configs/qa-bisru.cfg -o "${vars.work}/training/reader/sru" ${vars.reader_row}
      - >-
        python -m spacy_korqa train ../configs/qa-bisru.cfg -o "${vars.work}/training/reader/sru-match" ${vars.reader_row}
        --components.korqa_qa.model.exact_match true
      - >-
        python -m spacy_korqa train ../configs/qa-bisru.cfg -o "${vars.work}/training/reader/sru-match-frequency" ${vars.reader_row}
        --components.korqa_qa.model.exact_match true --components.korqa_qa.model.term_frequency true
      - python -m spacy_korqa train ../configs/qa-features-bisru.cfg -o "${vars.work}/training/reader/sru-all" ${vars.reader_row}
    deps: ["../configs", "${vars.work}/corpus/qa-train"]
    outputs: ["${vars.work}/training/reader"]

  - name: reader-score
    help: Score each on the validation questions, and tabulate
    no_skip: true
    script:
      - >-
        python score.py "${vars.work}/training/reader" "${vars.work}/corpus/qa-dev"
        plain match frequency entities sru sru-match sru-match-frequency sru-all
    deps: ["${vars.work}/training/reader"]
    outputs: ["${vars.work}/training/reader"]

  - name: continue-train
    help: Teach ko_korqa a seventh label, from texts that mark no other
    no_skip: true
    script:
      - >-
        python -m spacy_korqa convert "${vars.work}/corpus/kmou-train.spacy"
        "${vars.work}/corpus/poh-unused.spacy" --dev "${vars.work}/corpus/poh-train.spacy"
        --dev-share 0.1 --only POH
      - >-
        python -m spacy_korqa convert "${vars.work}/corpus/kmou-dev.spacy"
        "${vars.work}/corpus/poh-dev.spacy" --only POH
      - >-
        python -m spacy_korqa train ../configs/ner-continue.cfg -o "${vars.work}/training/continue"
        --paths.train "${vars.work}/corpus/poh-train.spacy" --paths.dev "${vars.work}/corpus/poh-dev.spacy"
        --training.eval_frequency 300
    deps: [../configs/ner-continue.cfg, "${vars.work}/corpus/kmou-train.spacy"]
    outputs: ["${vars.work}/training/continue"]

  - name: continue-score
    help: Score the old labels on KLUE-NER, and the new one on KMOU
    no_skip: true
    script:
      - >-
        python -m spacy_korqa export "${vars.work}/training/continue/model-last"
        -o "${vars.work}/training/continue/int8"
      - python -m spacy_korqa evaluate "${vars.work}/training/continue/int8" "${vars.work}/corpus/ner-test.spacy"
      - python -m spacy_korqa evaluate "${vars.work}/training/continue/int8" "${vars.work}/corpus/poh-dev.spacy"
    deps: ["${vars.work}/training/continue/model-last"]
    outputs: ["${vars.work}/training/continue/int8"]
