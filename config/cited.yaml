# The larger networks that the chapter cites, by short recipes of our own: five seeds of each.
studies: [cited]
name: cited
