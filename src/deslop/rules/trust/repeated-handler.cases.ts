import { clean, java, py, review } from '../case-builders.ts';

const attempt = (...handlers: string[]): string =>
  py('f(path)', 'try:', '    return load(path)', ...handlers);

export default [
  review(
    'a narrow handler that the broad one repeats',
    'a.py',
    attempt('except OSError:', '    return None', 'except Exception:', '    return None'),
  ),
  review(
    'two narrow handlers',
    'A.java',
    java(
      'void f()',
      'try {',
      '    load();',
      '} catch (IOException e) {',
      '    throw new LoadException(e);',
      '} catch (ParseException e) {',
      '    throw new LoadException(e);',
      '}',
    ),
  ),
  clean(
    'different messages',
    'a.py',
    attempt('except OSError:', '    fail("unreadable")', 'except ValueError:', '    fail("invalid")'),
  ),
  clean(
    'a handler between them, which would take the first error',
    'a.py',
    attempt(
      'except FileNotFoundError:',
      '    return None',
      'except OSError:',
      '    raise',
      'except Exception:',
      '    return None',
    ),
  ),
  clean(
    'a comment that tells them apart',
    'a.py',
    attempt(
      'except OSError:',
      '    # First run.',
      '    return None',
      'except ValueError:',
      '    return None',
    ),
  ),
];
