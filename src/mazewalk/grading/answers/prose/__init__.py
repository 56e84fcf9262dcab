"""Reading claims among other words.

A text is split into `sentences` of `words`. These are sorted into `statements` and remarks, and
`routes` reads the steps of each statement. `meaning` decides which statements stand, once `remarks`
has made sure that nothing else can change them.
"""
