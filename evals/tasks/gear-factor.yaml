tags: [question, held-out]
project: ../../examples
prompt: In the LightTank stats, what speed factor does the Sprint gear have?
check:
  answer:
    numbers: [1.5]
reference:
  calls:
    - {tool: unity_show, input: {path: Assets/Data/LightTank.asset}}
  answer: Sprint has a speed factor of 1.5.
wrong:
  - calls: # the index that the script passes
      - {tool: read, input: {path: Assets/Scripts/PlayerDriver.cs}}
    answer: Its factor is 2.
