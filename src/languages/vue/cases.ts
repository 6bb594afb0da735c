import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'A.vue',
    cleaned: [
      '<template>\n  <!-- <script>a(</script> -->\n  <p>// Save the user</p>\n</template>\n\n<script setup lang="ts" generic="T extends Array<string>">\n«// Save the user\n»saveUser(user as T);\n</script>\n',
      '<script setup>\nimport { «computed, »ref, UserCard, vAutoFocus, userId, gap } from \'./a\';\n\nconst open = ref(false);\n</script>\n\n<template><user-card v-if="open" v-auto-focus :user-id /></template>\n\n<style>\np { margin: v-bind(gap); }\n</style>\n',
      '<script setup>\nconst form = { user: {} };\nconst title = () => form.user?.name;\n</script>\n\n<template><user-picker v-model="form.user" :title="title()" /></template>\n',
      '<script setup lang="ts">\ndefineProps<{\n  /** The user name */\n  userName: string;\n}>();\n\n/** The model value */\nconst modelValue = defineModel();\n\n«/** Saves the user. */\n»function saveUser(user) {\n  store.save(user, 1);\n}\n</script>\n\n<template><a @click="saveUser(modelValue)" /></template>\n',
    ],
    protected: ['<script>\n«// eslint-disable-next-line»\na();\n// Starts.\nb();\n</script>\n'],
    hazards: [['<template><pre>a b</pre></template>\n', '<template><pre>a  b</pre></template>\n']],
    broken: '<script>\nfunction a( {\n</script>\n',
  },
] satisfies LanguageCases[];
