# Whom the group winners meet in Euro 2016, the Asian Cup and AFCON.
# One word for each set of groups whose thirds advance; its letters line up with `winners`.
thirds:
  winners: ABCD
  opponents: [
    CDAB, CABE, CABF, DABE, DABF, EABF, CDAE, CDAF, CAFE, DAFE, CDBE, CDBF, ECBF, EDBF, CDFE]
