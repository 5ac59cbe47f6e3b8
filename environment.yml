# In a checkout: conda env create -f environment.yml && conda activate overfitlab
name: overfitlab
channels:
  - conda-forge
dependencies:
  - python=3.15
  - c-compiler  # two of the libraries are built from source
  - pip
  - pip:
      - --requirement requirements.txt
      - --editable .
