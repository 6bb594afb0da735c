import static org.junit.Assert.assertNotNull;

/** Maven fetches its JUnit provider only when there is a test to run. */
public class FetchTest {
    @org.junit.Test
    public void junitIsPresent() {
        assertNotNull(org.junit.runner.JUnitCore.class.getPackage());
    }
}
