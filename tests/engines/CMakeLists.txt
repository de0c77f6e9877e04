# ThreadSanitizer is spared the slowest of the tests that use one thread.
petri_tests(engines petri_engines THREADED "-*GlidersWake*:*GlidersCross*:*NarrowLast*:*SquaresAndDiamonds*:\
*EveryFamilyOfRules*:*WhatARangeRuleLeaves*:Sleeping.RandomEdits*:HashLife.AStepThatKeepsFilling*")
