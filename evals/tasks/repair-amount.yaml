tags: [question, one-liner, chinese]
project: ../../examples
prompt: Arena 场景里的 RepairPad 一次给玩家回多少血？
check:
  answer:
    numbers: [25]
reference:
  calls:
    - {tool: unity_show, input: {path: Assets/Scenes/Arena.unity, object: RepairPad}}
  answer: 一次回 25 点：它的 onEnter 调用 Player 的 Tank.Repair(25)，最多回到 100。
fair:
  - answer: It calls Repair(25) on the player.
wrong:
  - calls: # the amount is in the scene, not the code
      - {tool: read, input: {path: Assets/Scripts/Tank.cs}}
    answer: 会回满到 maxHealth，也就是 100。
