#include <CLI/CLI.hpp>
#include <csignal>

#include "commands/commands.hpp"
#include "commands/output.hpp"
#include "commands/process.hpp"
#include "commands/ranks.hpp"
#include "reports/progress.hpp"

namespace everypath::verify {

namespace {

constexpr const char* overview = R"(Examples:
  everypath check cases/articles/batched-fista-six-samples.case
  everypath check cases/articles --format json
  everypath sweep cases/search/prox-sgd-long-step.case --over 'T=1:4' --over 'step=[1/8, 1/4, 1/2]'
  everypath search cases/search/prox-sgd-long-step.case --in 'step=0:4' --in 'T=1:8'
  everypath eval 'E[max(rademacher() + rademacher(), 0)]'
  everypath paths cases/articles/prox-sgd-threshold-bias.case --show run.x

Exit status:
  0  every claim passed
  1  a claim failed
  2  bad input or usage, or no claims at all
  3  nothing failed, but something is undecided)";

template <class Choice>
using Words = std::vector<std::pair<std::string, Choice>>;

template <class Choice>
    requires std::is_enum_v<Choice>
void add_choice(CLI::App& command, const std::string& name, Choice& target, const Words<Choice>& words,
                const std::string& help) {
    const auto choose = [&target, words](const std::string& word) {
        target = std::ranges::find(words, word, &Words<Choice>::value_type::first)->second;
    };
    command.add_option_function<std::string>(name, choose, help)->check(CLI::IsMember(words))->type_name("NAME");
}

/// CLI11 would read 010 as eight.
CLI::Validator whole_number(std::size_t least, std::size_t most) {
    const auto check = [=](std::string& text) {
        const bool digits =
            !text.empty() && text.size() < 19 && text.find_first_not_of("0123456789") == std::string::npos;
        if (!digits || std::stoull(text) < least || std::stoull(text) > most)
            return "write a whole number from " + std::to_string(least) + " to " + std::to_string(most);
        text = std::to_string(std::stoull(text));
        return std::string();
    };
    return {check, ""};
}

void add_common_options(CLI::App& command, Options& options) {
    Settings& settings = options.settings;
    const CLI::Validator positive(
        [](std::string& text) { return std::strtod(text.c_str(), nullptr) > 0 ? "" : "write a number above zero"; },
        "");
    command.add_option("--set", settings.assignments, "Replace the first top-level assignment to NAME")
        ->type_name("NAME=EXPR")
        ->allow_extra_args(false);
    command
        .add_option_function<std::size_t>(
            "--digits", [&](std::size_t digits) { settings.digits = digits; },
            "Print this many certified significant digits")
        ->transform(whole_number(1, max_digits))
        ->type_name("N");
    const std::string& name = command.get_name();
    Words<Format> formats{{"text", Format::text}, {"json", Format::json}};
    if (name == "check" || name == "audit")
        formats.insert(formats.end(), {{"junit", Format::junit},
                                       {"github", Format::github},
                                       {"markdown", Format::markdown},
                                       {"latex", Format::latex}});
    if (name == "sweep") formats.emplace_back("csv", Format::csv);
    if (formats.size() > 2) {
        formats.emplace_back("html", Format::html);
        command.add_option("--output", options.output, "Write the report to this file")->type_name("FILE");
    }
    add_choice(command, "--format", options.format, formats, "The form of the report");
    Words<Engine> engines;
    for (const Engine engine : {Engine::automatic, Engine::enumerate, Engine::cells, Engine::paths})
        engines.emplace_back(spelling(engine), engine);
    add_choice(command, "--engine", settings.engine, engines, "Use this engine alone; paths is the plain enumerator");
    command.add_option("--seed", settings.seed, "The seed for estimates and searches (default: 1)")
        ->transform(whole_number(0, 999'999'999'999'999'999))
        ->type_name("N");
    command.add_option("--threads", settings.budget.threads, "The most threads to use (default: every core)")
        ->transform(whole_number(1, 4096))
        ->type_name("N");
    command
        .add_option("--time-limit", settings.budget.seconds,
                    name == "search" ? "The time for the search (default: 10)"
                                     : "The time for each case or point (default: 120)")
        ->check(positive)
        ->type_name("SECONDS");
    command
        .add_option("--memory-limit", settings.budget.memory_bytes,
                    "The memory for tables of states, such as 500M (default: 2G)")
        ->transform(CLI::AsSizeValue(false).description(""))
        ->check(positive)
        ->type_name("SIZE");
}

CLI::App& add_exploring_command(CLI::App& app, const std::string& name, const std::string& help, std::string& path,
                                Exploration& exploration) {
    CLI::App& command = *app.add_subcommand(name, help);
    command.add_option("CASE", path, "A case file; - is standard input")->required();
    command.add_option("--claim", exploration.labels, "Take only the claim with this label, or on this line")
        ->type_name("LABEL")
        ->allow_extra_args(false);
    return command;
}

std::atomic<bool> interrupted = false;

/// The first Ctrl-C ends the work and leaves time for the report. The second ends the program.
void stop_politely_on_interrupt(Budget& budget) {
    budget.interruption = &interrupted;
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) { interrupted = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
}

Status run(int argc, char** argv, Peers* peers) {
    CLI::App app(
        "everypath runs a stochastic method on every path of its noise, and proves or refutes claims about it.",
        "everypath");
    app.set_version_flag("--version", "everypath " EVERYPATH_VERSION);
    app.footer(overview);
    Options options;
    options.settings.budget.peers = peers;
    stop_politely_on_interrupt(options.settings.budget);
    if (ProgressLine::is_possible())
        options.settings.make_watcher = []() -> std::unique_ptr<Watcher> { return std::make_unique<ProgressLine>(); };
    std::vector<std::string> paths;
    std::vector<std::string> shown;
    std::string path;

    CLI::App& check = *app.add_subcommand("check", "Check the claims in case files");
    check.add_option("PATH", paths, "Case files or folders of them; - is standard input")->required();
    check.footer(
        "Examples:\n  everypath check a.case\n  everypath check cases/bench/last.case --set 'T=10' --digits 30\n  echo "
        "'check 1/3 ≈ 0.333' | everypath check -");

    check.add_flag("--cross-check", options.settings.cross_checks,
                   "Repeat each verdict by an independent route, where that is affordable");
    check.add_option("--save", options.save, "Record every claim's values in this file")->type_name("FILE");
    check.add_option("--against", options.against, "Fail if a value recorded in this file has changed")
        ->type_name("FILE");

    CLI::App& audit = *app.add_subcommand("audit", "Say which of a document's numbers the cases confirm or contradict");
    std::vector<std::string> documents;
    ScanOptions scan;
    bool require_all = false;
    audit.add_option("DOCUMENT", documents, "LaTeX, Markdown or plain text")->required();
    audit.add_option("--with", paths, "Case files or folders of them")->type_name("PATH");
    audit
        .add_option("--min-digits", scan.min_digits,
                    "Audit decimals of at least this many significant digits (default: 4)")
        ->transform(whole_number(1, 1000))
        ->type_name("N");
    audit.add_flag("--fractions", scan.fractions, "Audit fractions such as 5/64 too");
    audit.add_flag("--require-all", require_all, "Fail if any number is unchecked");
    audit.footer("Example:\n  everypath audit paper.tex --with cases --require-all");

    // The expression is taken from what is left over, since it may begin with a minus sign.
    CLI::App& eval = *app.add_subcommand("eval", "Print the value of one expression, exactly or to --digits");
    eval.allow_extras();
    eval.footer(
        "Examples:\n  everypath eval 'Var[batch(3, rademacher())]'\n  everypath eval 'fista_weights(3)' --digits 30\n  "
        "everypath eval 'x = choose(1:6); E[x | x > 3]'");

    CLI::App& listing = *app.add_subcommand("paths", "List every path with its draws, probability and values");
    listing.add_option("CASE", path, "A case file; - is standard input")->required();
    listing.add_option("--show", shown, "Expressions to evaluate after the case's last line")->type_name("EXPR");
    listing.footer("Example:\n  everypath paths cases/articles/batched-fista-six-samples.case --show run.x run.gap");

    Exploration exploration;
    CLI::App& sweep =
        add_exploring_command(app, "sweep", "Check a case at every combination of some values", path, exploration);
    sweep.add_option("--over", exploration.ranges, "A name of the case's and its values, as a list or a range")
        ->type_name("NAME=LIST")
        ->allow_extra_args(false)
        ->required();
    sweep.footer("Example:\n  everypath sweep a.case --over 'T=1:20' --over 'step=[1/8, 1/4, 1/2]' --format csv");

    CLI::App& search = add_exploring_command(
        app, "search", "Look for values that keep every hypothesis and break a check", path, exploration);
    search
        .add_option("--in", exploration.ranges, "A name of the case's and its range: LOW:HIGH, LOW:STEP:HIGH or a list")
        ->type_name("NAME=RANGE")
        ->allow_extra_args(false)
        ->required();
    search.add_option("--output", options.output, "Write the counterexample to this file, as a case with a refute")
        ->type_name("FILE");
    search.preparse_callback([&](std::size_t /*words*/) { options.settings.budget.seconds = 10; });
    search.footer("Example:\n  everypath search a.case --in 'step=0:1' --in 'T=1:8' --output broken.case");

    for (CLI::App* command : {&check, &audit, &eval, &listing, &sweep, &search}) add_common_options(*command, options);
    app.require_subcommand(0, 1);

    try {
        // CLI11 wants them backwards, and would hand what follows -- to the parent of eval.
        std::vector<std::string> words(std::make_reverse_iterator(argv + argc), std::make_reverse_iterator(argv + 1));
        if (!words.empty() && words.back() == "eval") std::erase(words, "--");
        app.parse(words);
        if (check) return check_command(paths, options);
        if (audit) return audit_command(documents, paths, scan, require_all, options);
        if (listing) return paths_command(path, shown, options);
        if (sweep) return sweep_command(path, exploration, options);
        if (search) return search_command(path, exploration, options);
        if (!eval) throw CLI::RequiredError("A command (check, audit, eval, paths, sweep or search)");
        const std::vector<std::string> rest = app.remaining(true);
        if (rest.size() != 1)
            throw CLI::ValidationError("eval takes one expression, in quotes, as in everypath eval '1/3 + 1/6'");
        return eval_command(rest[0], options);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Status::passed : Status::bad_input;
    }
}

int exit_status(int argc, char** argv) {
    Status status = Status::bad_input;
    std::unique_ptr<Peers> peers;
    try {
        peers = join_ranks();
        status = run(argc, argv, peers.get());
    } catch (const InputError& error) {
        print(error.render(), stderr);
    } catch (const std::bad_alloc&) {
        print("everypath: error: the machine ran out of memory; make the input smaller\n", stderr);
    } catch (const std::exception& error) {
        print(std::string("everypath: error: ") + error.what() + "\n", stderr);
    }
    if (peers) peers->leave();
    if (peers && peers->rank() > 0) return 0;
    if (std::ferror(stdout) == 0) return static_cast<int>(status);
    print("everypath: error: the report could not be written\n", stderr);
    return static_cast<int>(Status::bad_input);
}

}  // namespace

}  // namespace everypath::verify

int main(int argc, char** argv) {
    using namespace everypath::verify;
    refuse_politely_when_out_of_memory();
    int status = 0;
    with_enough_stack([&] { status = exit_status(argc, argv); });
    return status;
}
