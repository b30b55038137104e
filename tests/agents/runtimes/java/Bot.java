import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Plays the first legal move, and refuses to start if it can read the file in $SECRET. */
public class Bot {
    private static final Pattern FIRST_LEGAL = Pattern.compile("\"legal\":\\[(\"[^\"]*\")");

    public static void main(String[] arguments) throws IOException {
        if (canRead(Path.of(System.getenv("SECRET")))) {
            throw new IllegalStateException("the secret is readable");
        }
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            Matcher legal = FIRST_LEGAL.matcher(line);
            if (legal.find()) {
                System.gc();
                System.out.println("{\"move\": " + legal.group(1) + "}");
            } else if (line.contains("\"type\":\"hello\"")) {
                System.out.println("{\"type\": \"ready\"}");
            }
        }
    }

    private static boolean canRead(Path file) throws IOException {
        try {
            Files.readAllBytes(file);
            return true;
        } catch (AccessDeniedException denied) {
            return false;
        }
    }
}
