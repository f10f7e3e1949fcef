"""Reads orders from what players post. Each module is one step, and they are listed in the order of the steps.

markup, threads, reports, forms, passages
                    a text becomes lines, and the lines become posts with authors
exact               a line in the form that reports print is read whole, from the system's own flags
morphology, vocabulary, names, signs
                    recognisers claim spans of any other line, and the resolver chooses among them
sentences, seams, homonyms, negation
                    the signs fall into sentences and clauses
subjects, moods     who does what each clause says, and whether it is an order at all
objects, verbs, particulars, leftovers, accounting, frames
                    what is done, to whom, with what, and what is not understood
narration, prose    those steps are run over a post, and its story is told from its order
meanings, drafts    those parts become an order's flags, or a question
terms, guard        whatever the post mentions and the order lacks is a question
corrections, reading
                    corrections and later posts change what was said before
"""
