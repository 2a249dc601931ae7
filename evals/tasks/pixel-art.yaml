tags: [edit, multi-step, project-wide]
project: ../projects/platformer
prompt: This is pixel art, so no texture may be filtered or compressed. See to that.
check:
  files:
    - {file: "Assets/Art/*.png.meta", reject: ['filterMode: [^0]', 'buildTarget: DefaultTexturePlatform\n(.*\n){3} +textureCompression: [^0]']}
  may_change:
    - {file: "Assets/Art/*.png*"}
reference:
  calls:
    - {tool: unity_edit, input: {ops: [{op: set, where: "t:TextureImporter", value: {filterMode: Point, compression: Uncompressed}}]}}
  answer: All three textures are now unfiltered and uncompressed.
wrong:
  - calls: [{tool: unity_edit, input: {ops: [{op: set, where: "t:TextureImporter", value: {filterMode: Point}}]}}]
    answer: Done.
