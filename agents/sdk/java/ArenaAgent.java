import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/**
 * Write an arena agent in Java 11 or later. Keep this file beside your own.
 *
 * <pre>ArenaAgent.run(turn -> turn.legal.get(turn.random.nextInt(turn.legal.size())));</pre>
 *
 * <p>Whatever you print goes to the agent's log. In JSON, an object is a Map, a list is a List, a
 * whole number is a Long and any other number is a Double.
 */
@SuppressWarnings("unchecked")
public final class ArenaAgent {
    private static final BufferedReader INPUT =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    private static final PrintStream OUTPUT =
            new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);

    private ArenaAgent() {}

    /** A request for a move. */
    public static final class Turn {
        public final int seat;
        /** What this seat sees. Empty if the game's view is no object: see {@link #message}. */
        public final Map<String, Object> view;
        public final List<String> moves;
        public final List<String> legal;
        /** The settings' defaults, with the tournament file's params over them. */
        public final Map<String, Object> params;
        /** Seeded for each game. Draw all randomness from it, and runs repeat. */
        public final Random random;
        /** All that the arena sent, such as "time_ms". */
        public final Map<String, Object> message;
        /** Set it to say why you chose your move. */
        public String explanation;

        private Turn(Map<String, Object> message, Map<String, Object> params, Random random) {
            Object seen = message.get("view");
            this.seat = ((Number) message.get("seat")).intValue();
            this.view = seen instanceof Map ? (Map<String, Object>) seen : Map.of();
            this.moves = (List<String>) message.get("moves");
            this.legal = (List<String>) message.get("legal");
            this.params = params;
            this.random = random;
            this.message = message;
        }

        /** Plays a line from here, then random games. The seed deals whatever is hidden. */
        public Simulation simulate(List<String> line, int seed, int playouts) {
            send(Map.of("type", "simulate", "moves", line, "view", seat, "playouts", playouts,
                    "seed", Integer.toUnsignedLong(seed),
                    "playout_seed", Integer.toUnsignedLong(random.nextInt())));
            Map<String, Object> answer = receive();
            if (answer.containsKey("error")) {
                throw new IllegalArgumentException((String) answer.get("error"));
            }
            return new Simulation(answer);
        }
    }

    /** The position after a line of play. */
    public static final class Simulation {
        /** The seat to move, or -1 once the game is over. */
        public final int toMove;
        public final List<String> legal;
        /** All that the arena sent, such as "view" and "key". */
        public final Map<String, Object> message;

        private Simulation(Map<String, Object> message) {
            Number seat = (Number) message.get("to_move");
            this.toMove = seat == null ? -1 : seat.intValue();
            this.legal = (List<String>) message.get("legal");
            this.message = message;
        }

        /** From 0 to 1, how well a seat did: at the end, else in the playouts, else a half. */
        public double score(int seat) {
            List<Number> scores = (List<Number>) message.get("scores");
            return scores == null ? 0.5 : scores.get(seat).doubleValue();
        }
    }

    /** Plays any game, until the arena has no more. */
    public static void run(Function<Turn, String> choose) {
        run(choose, null, Map.of());
    }

    /** Refuses other games, unless game is null. The settings are the defaults of its params. */
    public static void run(Function<Turn, String> choose, String game, Map<String, ?> settings) {
        System.setOut(System.err);
        Map<String, Object> hello = receive();
        System.setIn(InputStream.nullInputStream());
        if (game != null && !game.equals(hello.get("game"))) {
            fail("its game is " + game + ", not " + hello.get("game"));
        }
        Map<String, Object> params = new LinkedHashMap<>(settings);
        for (Map.Entry<String, Object> param : ((Map<String, Object>) hello.get("params")).entrySet()) {
            if (params.put(param.getKey(), param.getValue()) == null) {
                fail("there is no setting `" + param.getKey() + "`. Remove it, or add it to the settings");
            }
        }
        try {
            serve(choose, params);
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError error) {
            error.printStackTrace();
            fail(error.toString());
        }
    }

    private static void serve(Function<Turn, String> choose, Map<String, Object> params) {
        Random random = new Random(0);
        String explanation = null;
        send(Map.of("type", "ready", "features", List.of("explain", "simulator")));
        while (true) {
            Map<String, Object> message = receive();
            Object type = message.get("type");
            if ("start".equals(type)) {
                random.setSeed(((Number) message.get("seed")).longValue());
            } else if ("explain".equals(type)) {
                send(Map.of("type", "explanation", "text", explanation == null ? "" : explanation));
            } else if ("turn".equals(type)) {
                Turn turn = new Turn(message, params, random);
                String move = choose.apply(turn);
                if (move == null) {
                    throw new IllegalStateException("the move is null. Return one of turn.legal");
                }
                explanation = turn.explanation;
                send(Map.of("move", move));
            }
        }
    }

    private static void fail(String reason) {
        send(Map.of("type", "error", "reason", reason));
        System.exit(1);
    }

    private static Map<String, Object> receive() {
        try {
            String line = INPUT.readLine();
            if (line == null) {
                System.exit(0);
            }
            return (Map<String, Object>) new Parser(line).value();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static void send(Map<String, Object> message) {
        OUTPUT.print(write(message, new StringBuilder()).append('\n'));
        OUTPUT.flush();
    }

    private static StringBuilder write(Object value, StringBuilder json) {
        String comma = "";
        if (value instanceof Map) {
            json.append('{');
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                write(entry.getValue(), write(entry.getKey(), json.append(comma)).append(':'));
                comma = ",";
            }
            return json.append('}');
        }
        if (value instanceof List) {
            json.append('[');
            for (Object item : (List<?>) value) {
                write(item, json.append(comma));
                comma = ",";
            }
            return json.append(']');
        }
        if (!(value instanceof String)) {
            return json.append(value);
        }
        json.append('"');
        for (char c : ((String) value).toCharArray()) {
            boolean isPlain = c >= ' ' && c != '"' && c != '\\';
            json.append(isPlain ? String.valueOf(c) : String.format("\\u%04x", (int) c));
        }
        return json.append('"');
    }

    /** Reads the arena's JSON, which is always well formed. */
    private static final class Parser {
        private final String text;
        private int at;

        Parser(String text) {
            this.text = text;
        }

        Object value() {
            if (takes('{')) {
                Map<String, Object> map = new LinkedHashMap<>();
                while (!takes('}')) {
                    map.put((String) value(), value());
                }
                return map;
            }
            if (takes('[')) {
                List<Object> list = new ArrayList<>();
                while (!takes(']')) {
                    list.add(value());
                }
                return list;
            }
            return takes('"') ? string() : word();
        }

        /** Passes over spaces, commas and colons, and then over the wanted character if it is next. */
        private boolean takes(char wanted) {
            while (" \t\r,:".indexOf(text.charAt(at)) >= 0) {
                at++;
            }
            boolean isNext = text.charAt(at) == wanted;
            at += isNext ? 1 : 0;
            return isNext;
        }

        private String string() {
            StringBuilder string = new StringBuilder();
            for (char c = text.charAt(at++); c != '"'; c = text.charAt(at++)) {
                if (c != '\\') {
                    string.append(c);
                } else if (text.charAt(at++) == 'u') {
                    string.append((char) Integer.parseInt(text.substring(at, at += 4), 16));
                } else {
                    string.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at - 1))));
                }
            }
            return string.toString();
        }

        private Object word() {
            int start = at;
            while (" \t\r,]}".indexOf(text.charAt(at)) < 0) {
                at++;
            }
            String word = text.substring(start, at);
            if (word.equals("null")) {
                return null;
            }
            if (word.equals("true") || word.equals("false")) {
                return Boolean.valueOf(word);
            }
            try {
                return Long.valueOf(word);
            } catch (NumberFormatException notWhole) {
                return Double.valueOf(word);
            }
        }
    }
}
