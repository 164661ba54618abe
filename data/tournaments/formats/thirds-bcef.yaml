# Whom the group winners meet in the Euros since 2020.
# One word for each set of groups whose thirds advance; its letters line up with `winners`.
thirds:
  winners: BCEF
  opponents: [
    ADBC, AEBC, AFBC, DEAB, DFAB, EFBA, EDCA, FDCA, EFCA, EFDA, EDBC, FDCB, FECB, FEDB, FEDC]
