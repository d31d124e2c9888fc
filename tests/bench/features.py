"""Times each feature of the command line at two sizes, the second with about ten times the work."""
import pathlib
import tempfile

from timing import PROGRAM, median_seconds, peak_mebibytes

LASSO = "problem = composite(x -> (x - 1)^2 / 2, penalty = l1(1/2), start = 0, optimum = 1/2)\n"
AVERAGE = LASSO + "run = prox_sgd(problem, x -> x - 1 + rademacher(), T = N, step = 2/7, L = 1, D = 1/2, sigma = 1)\n"
WALK = "x = 0\nfor k in 1:N; x = soft(x - 0.37 * (x - 1 + choose([-3, 1], [1/4, 3/4])), 0.11); end\n"
ROWS = "A = [mod(i * j + i * i, 7) - 3 for i in 1:3, j in 1:{0}]\nx = zeros({0})\n"
LEAST_SQUARES = ROWS + """for k in 1:N; i = choose(1:3); x = soft(x - (dot(A[i], x) - i) * A[i] / 50, 1/200); end
show E[normsq(x)]"""

# The case, and the two values of N.
FEATURES = {
    "Skewed noise, step 0.37": (WALK + "show E[x^2]", 19, 22),
    "Denominators past 128 bits": (WALK.replace("0.37", "0.3712345678912") + "show E[x^2]", 16, 19),
    "Least squares, 3 columns": (LEAST_SQUARES.format(3), 10, 12),
    "Least squares, 10 columns": (LEAST_SQUARES.format(10), 9, 11),
    "SAGA's table": ("""a = [1, 2, 3]; b = [1, -1, 2]; x = 0; table = zeros(3)
for k in 1:N
    i = choose(1:3); g = a[i] * (x - b[i])
    x = soft(x - (g - table[i] + mean(table)) / 9, 1/20); table[i] = g
end
show E[x^2]""", 11, 13),
    "Entropic steps": ("""x = [1/3, 1/3, 1/3]
for k in 1:N; w = x .* exp(-(x + choose([[1, 0, 0], [0, 1, 0]])) / 3); x = w / sum(w); end
show E[x[1]]""", 13, 16),
    "Square roots in the state": ("""x = 0; v = 1
for k in 1:N; g = x - 1 + rademacher(); v += g^2; x -= g / sqrt(v); end
show E[x^2]""", 19, 22),
    "`Pr` and `Max`": (WALK + "show Pr[x > 1/2]\nshow Max[x^2]", 19, 22),
    "`E[... \\| past]` in each step": ("""x = 0
for k in 1:N
    y = soft(x - (x - 1 + rademacher()) / 3, 1/6)
    check E[(y - 1/2)^2 | past] <= 4/9 * (x - 1/2)^2 + 1/9
    x = y
end""", 19, 22),
    "A solver without hypotheses": (AVERAGE + "check E[run.gap] <= 1", 19, 22),
    "A solver with hypotheses": (AVERAGE + "check E[run.gap] <= run.bound", 19, 22),
    "`cells`": (WALK + "check 0.4 < E[x] < 1", 300, 3000),
    "`estimate`": ("x = 0\nfor k in 1:N; x -= (x - 1 + normal()) / k; end\nestimate Pr[x > 0] > 0.9", 10**4, 10**5),
    "Deterministic steps": ("x = 3\nfor k in 1:N; x -= x / (1 + abs(x)) / sqrt(k) / 100; end\nshow x", 10**4, 10**5),
}


def row(name: str, commands: list[str], sizes: tuple[int, int]) -> str:
    cells = [f"{size}: {median_seconds(command) * 1000:.0f} ms, {peak_mebibytes(command):.0f} MiB"
             for size, command in zip(sizes, commands)]
    return f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    print("| Feature | Small | Large |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        case = pathlib.Path(folder, "feature.case")
        for name, (text, small, large) in FEATURES.items():
            case.write_text(f"N = 1\n{text}\n")
            commands = [f"{PROGRAM} check {case} --set N={n}" for n in (small, large)]
            print(row(name, commands, (small, large)), flush=True)
        for count in (100, 1000):
            pathlib.Path(folder, str(count)).mkdir()
            for i in range(count):
                pathlib.Path(folder, str(count), f"{i}.case").write_text(
                    f"N = {3 + i % 5}\n{AVERAGE}check E[run.gap] <= run.bound + {i}\n")
        print(row("A folder of small cases", [f"{PROGRAM} check {folder}/{n}" for n in (100, 1000)], (100, 1000)))
        case.write_text("N = 1; step = 1\n" + AVERAGE.replace("2/7", "step") + "check E[run.gap] <= run.bound\n")
        for name, command in (("`sweep`", "sweep {} --over N=1:10 --over step=1/{n}:1/{n}:1/2"),
                              ("`search`", "search {} --in N=1:10 --in step=1/{n}:1/{n}:1/2")):
            print(row(name, [f"{PROGRAM} {command.format(case, n=n)}" for n in (200, 2000)], (1000, 10000)))


if __name__ == "__main__":
    main()
