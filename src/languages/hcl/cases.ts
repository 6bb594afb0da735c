import type { LanguageCases } from '../cases.ts';

export default [
  {
    path: 'a.tf',
    cleaned: [
      '«# Create the S3 bucket\n»resource "aws_s3_bucket" "a" {\n  name = "a"\n  # The bucket prefix\n  bucket_prefix = "b"\n}\n',
    ],
    protected: [
      '«# tflint-ignore: terraform_unused_declarations»\nlocals {\n  «# count = 2»\n  a = 1\n}\n\n«# The region»\nvariable "region" {}\n\n# The zone\nvariable "zone" {\n  description = "The zone"\n}\n',
      'a {\n  «# IAM role»\n  iam_role = 1\n  path     = 2\n\n  «# Tags»\n  tags = {\n    # Owner\n    owner = 3\n  }\n}\n',
    ],
    hazards: [['a = <<E\n# b\nE\nc = 1\n', 'a = <<E\nE\nc = 1\n']],
    broken: 'a {\n',
  },
] satisfies LanguageCases[];
