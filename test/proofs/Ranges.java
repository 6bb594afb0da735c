import java.util.ArrayList;
import java.util.List;

/** A sorted set of half-open ranges, for the prover's tests to mutate. */
class Ranges {
  private final List<int[]> ranges = new ArrayList<>();

  void add(int from, int to) {
    if (from < 0 || to <= from) {
      throw new IllegalArgumentException("Not a range: " + from);
    }
    int at = 0;
    while (at < ranges.size() && ranges.get(at)[1] < from) {
      at++;
    }
    while (at < ranges.size() && ranges.get(at)[0] <= to) {
      from = Math.min(from, ranges.get(at)[0]);
      to = Math.max(to, ranges.get(at)[1]);
      ranges.remove(at);
    }
    ranges.add(at, new int[] {from, to});
  }

  boolean contains(int value) {
    int low = 0;
    int high = ranges.size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int[] range = ranges.get(middle);
      if (value >= range[0] && value < range[1]) {
        return true;
      } else if (value < range[0]) {
        high = middle - 1;
      } else {
        low = middle + 1;
      }
    }
    return false;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int[] range : ranges) {
      if (text.length() > 0) {
        text.append(", ");
      }
      text.append(range[0]);
      if (range[1] - range[0] == 1) {
        continue;
      }
      text.append("-").append(range[1] - 1);
    }
    return text.toString();
  }
}
