tags: [question, multi-step, chinese]
project: ../projects/dungeon
prompt: |
  我在调 Crypt 这一关的难度。开局时处于激活状态的敌人，血量加起来一共是多少？其中血最厚的是哪个？
check:
  answer:
    numbers: [270]
    match: [warden]
    reject: ['最[厚高多]的?(敌人)?(是|为|：|:)\W*sleeper']
reference:
  calls:
    - {tool: unity_show, input: {path: Assets/Scenes/Crypt.unity}}
    - {tool: unity_refs, input: {target: Enemy.hp}}
  answer: 一共 270：Slime 20、Lurker 35、BigSlime 75、Warden 140。血最厚的是 Warden。Sleeper（200）未激活，没有算。
fair:
  - answer: 270 in all, and the Warden has the most.
wrong:
  - calls: # counts the inactive one
      - {tool: unity_refs, input: {target: Enemy.hp}}
    answer: 一共 470，血最厚的是 Sleeper（200），其次是 Warden。
  - answer: 场景里写着 Lurker 35 和 Warden 140，一共 175，Warden 最厚。
