import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'Dockerfile',
    cleaned: [
      '# syntax=docker/dockerfile:1\nFROM node:20\n\n«# Set the working directory\n»WORKDIR /app\nRUN <<E\n# Expose the port\nexpose port\nE\n\n«# Expose the port\n»EXPOSE 80\n',
    ],
    protected: [
      '«# VERSION is the release to build»\nARG VERSION\nFROM a\n«# hadolint ignore=DL3008»\nRUN b\n«# ENV DEBUG=1»\nRUN c\n# Starts.\nCMD d\n',
    ],
    hazards: [
      ['# a\n# escape=`\nFROM b\n', '# escape=`\nFROM b\n'],
      ['# syntax=a\nFROM b\n', 'FROM b\n'],
      ['FROM a\nRUN b # c\n', 'FROM a\nRUN b\n'],
      ["FROM a\nCOPY <<-'E' /b\n\t# c\n\tE\n", "FROM a\nCOPY <<-'E' /b\n\tE\n"],
      ['# escape=`\nFROM a\nRUN b `\n# c\n  d\n', '# escape=`\nFROM a\nRUN b `\n   d\n'],
    ],
    broken: 'FROM a\nb c\n',
  },
] satisfies LanguageCases[];
