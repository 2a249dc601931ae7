tags: [question, multi-step, project-wide]
project: ../projects/dungeon
prompt: Which assets can't end up in the build? Only list those, and delete nothing.
check:
  answer: {match: [moss, lava, ding, blacksmith, pedlar], reject: [stone]}
reference:
  calls: [{tool: unity_find, input: {query: "is:unused"}}]
  answer: Ding.wav, Moss.mat, Lava.mat, the shops Blacksmith and Pedlar, and the items that only they sell.
wrong:
  - answer: Moss.mat and Lava.mat.
