import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'A.svelte',
    cleaned: [
      "<script module>\n  export const size = 1;\n</script>\n\n<script>\n  import { count, fade } from './a';\n\n«  // Save the user\n»  saveUser(user);\n</script>\n\n<svelte:head>\n  <script>\n    // Save the user\n    saveUser(user);\n  </script>\n</svelte:head>\n\n<p transition:fade>{$count}</p>\n",
      "<script>\n  import { «blur, »count, fade } from './a';\n</script>\n\n<p transition:fade>{$count}</p>\n",
    ],
    protected: [
      '<script>\n  «// svelte-ignore state_referenced_locally»\n  a();\n  // Starts.\n  b();\n</script>\n',
    ],
    hazards: [['<p>a</p> <p>b</p>\n', '<p>a</p><p>b</p>\n']],
    broken: '<script lang="coffee">\na = 1\n</script>\n',
  },
] satisfies LanguageCases[];
