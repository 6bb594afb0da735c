import { clean, removes, review } from '../case-builders.ts';

export default [
  removes(
    'a summary and tags that repeat the signature',
    'users.ts',
    '«/**\n * Gets the user by id.\n * @param id - The user id\n * @returns The user\n */\n»function getUserById(id: string): User {\n  return users[id];\n}\nexport const name = () => getUserById(me).name;\n',
  ),
  removes(
    'on a field',
    'a.ts',
    'interface Box {\n«  /** Maximum width of the box */\n»  maxWidth: number;\n}\n',
  ),
  removes(
    'in Java',
    'A.java',
    'class A {\n«  /**\n   * Returns the name.\n   *\n   * @return the name\n   */\n»  private String getName() {\n    return name;\n  }\n}\n',
  ),
  removes(
    'in Rust',
    'a.rs',
    'impl Point {\n«    /// Creates a new point.\n»    #[inline]\n    fn new() -> Self {\n        Point\n    }\n}\n',
  ),
  removes(
    'on an unexported Go function',
    'a.go',
    'package a\n\n«// parseLine parses a line.\n»func parseLine(line string) {}\n',
  ),
  removes(
    'on a private Python function',
    'a.py',
    'def _load_config(path):\n«    """Load the config.\n\n    Args:\n        path: The config path.\n    """\n\n»    return read(path)\n',
  ),
  removes(
    'on a private C# method',
    'A.cs',
    'class A {\n«  /// <summary>\n  /// Saves the order.\n  /// </summary>\n  /// <param name="order">The order.</param>\n»  private void Save(Order order) {}\n}\n',
  ),
  removes(
    'in PHP',
    'a.php',
    '<?php\nclass A {\n«    /**\n     * Set the name.\n     * @param string $name\n     */\n»    private function setName(string $name) {}\n}\n',
  ),
  removes(
    'in Ruby',
    'a.rb',
    'class A\n  private\n\n«  # Saves the user\n»  def save_user\n    b\n  end\nend\n',
  ),
  review('a word of its own', 'a.ts', '/** Loads the size from storage. */\nfunction loadSize() {}\n'),
  review(
    'on an exported Go function',
    'a.go',
    'package a\n\n// ParseLine parses a line.\nfunc ParseLine(line string) {}\n',
  ),
  review(
    'on a public Python function',
    'a.py',
    'def load_config():\n    """Load the config."""\n    return read()\n',
  ),
  review(
    'between fields that gofmt would then align',
    'a.go',
    'package a\n\ntype a struct {\n\tb int\n\t// userName is the user name\n\tuserName string\n}\n',
  ),
  clean(
    'a stated default',
    'a.ts',
    'interface Retry {\n  /** Maximum retry attempts (default: 3) */\n  maxRetries?: number;\n}\n',
  ),
  clean(
    'a contract',
    'a.ts',
    '/** Gets the user, or undefined if they never signed in. */\nfunction getUser() {}\n',
  ),
  clean(
    'an exception',
    'A.java',
    'class A {\n  /** @throws IOException */\n  void a() throws IOException {}\n}\n',
  ),
  clean(
    'types that JavaScript has nowhere else',
    'a.js',
    '/** @param {string} string */\nfunction a(string) {}\n',
  ),
  clean(
    'a PHP type that the signature lacks',
    'a.php',
    '<?php\n/** @param string $name */\nfunction setName($name) {}\n',
  ),
  clean(
    'under a macro that reads it',
    'a.rs',
    '#[derive(JsonSchema)]\nstruct A {\n    /// The name.\n    name: String,\n}\n',
  ),
  clean('under a decorator', 'a.py', '@tool\ndef _get_user():\n    """Get the user."""\n    return user\n'),
  clean('in a crate that demands docs', 'src/point.rs', '/// A point.\npub struct Point;\n', {
    neighbours: { 'src/lib.rs': '#![warn(missing_docs)]\n' },
  }),
  clean('under a linter that demands docs', 'src/a.ts', '/** Gets the user. */\nfunction getUser() {}\n', {
    neighbours: { 'eslint.config.js': "export default [{ rules: { 'jsdoc/require-jsdoc': 2 } }];\n" },
  }),
  clean(
    'a function that is handed on',
    'a.py',
    'def _get_user(id):\n    """Get the user."""\n    return users[id]\n\n\nagent = Agent(tools=[_get_user])\n',
  ),
  clean('a story', 'button.stories.js', '/** Primary */\nexport const Primary = {};\n'),
  clean(
    'a class that describes an API',
    'user.dto.ts',
    'export class UserDto {\n  /** The user name. */\n  userName: string;\n}\n',
  ),
  clean(
    'a setting of Spring',
    'A.java',
    '@ConfigurationProperties("app")\nclass A {\n    /** The timeout. */\n    private int timeout;\n}\n',
  ),
  clean('which argument changes', 'a.ts', '/** Merges b into a. */\nfunction merge(a, b) {}\n'),
  clean(
    'a result that may be missing',
    'a.ts',
    '/** Returns the parent, if any. */\nfunction getParent() {}\n',
  ),
  clean('a result that is a copy', 'a.ts', '/** Returns a new user. */\nfunction updateUser(user) {}\n'),
  clean(
    'the description of a route',
    'a.ts',
    "@Route('users')\nclass Users {\n  /** Get the user */\n  @Get()\n  getUser() {}\n}\n",
  ),
  review('on an export', 'a.ts', '/** Gets the user by id. */\nexport function getUserById(id: string) {}\n'),
  review(
    'on what is exported by name',
    'a.js',
    '/** Gets the user. */\nfunction getUser() {}\nmodule.exports = { getUser };\n',
  ),
  review(
    'on a public Java method',
    'A.java',
    'public class A {\n  /** Saves the user. */\n  @Override\n  public void saveUser() {}\n}\n',
  ),
  review('on a public Rust function', 'a.rs', '/// Saves the user.\npub fn save_user() {}\n'),
  review(
    'on a public Ruby method',
    'a.rb',
    'class A\n  # Saves the user\n  def save_user\n    b\n  end\nend\n',
  ),
  removes(
    'on a public function of the tests',
    'a.rs',
    '#[cfg(test)]\nmod tests {\n«    /// Saves the user.\n»    pub fn save_user() {}\n}\n',
  ),
  removes(
    'on a Python test and its class',
    'test_cart.py',
    'class TestCart:\n«    """Tests for the cart."""\n\n»    @pytest.mark.asyncio\n    async def test_add_item(self):\n«        """Test adding an item."""\n»        assert add(item)\n',
  ),
  clean(
    'on a fixture, which pytest lists',
    'test_a.py',
    '@pytest.fixture\ndef test_user():\n    """The test user."""\n    return user\n',
  ),
  clean(
    'on a test that gives its reason',
    'test_a.py',
    'def test_empty():\n    """The mobile app sends empty carts."""\n    assert f([])\n',
  ),
  removes(
    'tags under a useful summary',
    'a.ts',
    '/**\n * The gateway drops idle sessions, so this pings it.\n« *\n * @param session - The session\n * @returns The session\n» */\nfunction ping(session: Session): Session {}\n',
  ),
  removes(
    'the arguments, and not a result with a meaning',
    'a.py',
    'def _ping(user_id: int) -> bool:\n    """Ping, because the gateway drops idle sessions.\n«\n    Args:\n        user_id (int): The user id.\n»\n    Returns:\n        False once it has expired.\n    """\n    return ping(user_id)\n',
  ),
  clean(
    'tags of which one says more',
    'a.ts',
    '/**\n * Waits, because the disk is slow.\n * @param job - The job\n * @param delay - The delay in seconds\n */\nfunction wait(job: Job, delay: number) {}\n',
  ),
  review(
    'when the result is missing',
    'a.ts',
    "/** Undefined for Escape. */\nfunction next(key: string): string | undefined {\n  return key === 'escape' ? undefined : key;\n}\n",
  ),
  clean(
    'the tags of an export',
    'a.ts',
    '/**\n * Waits, because the disk is slow.\n * @param job - The job\n */\nexport function wait(job: Job) {}\n',
  ),
];
