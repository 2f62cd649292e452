# `make bench` runs every target here whose name starts with "bench-".

BENCHMARKS := $(shell sed -n 's/^\(bench-[a-z-]*\):.*/\1/p' tests/bench/bench.mk | uniq)

.PHONY: bench plan compare $(BENCHMARKS)

# One at a time, also under -j: two at once would disturb each other.
bench: deps-bench ## Install the peers and run every benchmark, for about nine minutes
	@for benchmark in $(BENCHMARKS); do $(MAKE) -s $$benchmark || exit; done

bench-machine:
	@node tests/bench/machine.mjs '$(CC)'

bench-guide: $(BUILD)/tests/bench/guide ## Time the guide reader beside memchr
	@node tests/bench/guide.mjs $<

$(BUILD)/tests/bench/guide: $(BUILD)/tests/bench/guide.o $(BUILD)/libdado.a
	$(LINK) -o $@ $^ -lm

bench-odds: $(BUILD)/tests/bench/odds_driver tests/node_modules/.installed ## Time exact odds beside dicelab and @yipe/dice
	node tests/bench/odds.mjs $<

$(BUILD)/tests/bench/odds_driver: $(BUILD)/tests/bench/odds_driver.o $(BUILD)/libdado.a
	$(LINK) -o $@ $^ -lm

plan: $(BUILD)/tests/bench/print_plan ## Print the plan by which FORMULA gets its odds
	@$< "$$FORMULA"

$(BUILD)/tests/bench/print_plan: %: %.o $(BUILD)/libdado.a
	$(LINK) -o $@ $^ -lm

bench-formulas: $(BUILD)/dado ## Formulas' odds over HTTP beside icepool and nginx, and a growing horde
	@$(BENCH_SERVICE)

compare: $(BUILD)/dado ## Time the formulas beside OTHER, the path of another build's binary
	@DADO_TEST_BINARY=$(abspath $<) node tests/bench/service/compare.mjs "$$OTHER"

bench-search: $(BUILD)/tests/bench/search_driver ## Time the search for fewer dice beside a brute force
	node tests/bench/search.mjs $<

$(BUILD)/tests/bench/search_driver: $(BUILD)/tests/bench/search_driver.o \
		$(BUILD)/tests/support/brute_force.o $(BUILD)/tests/support/searches.o $(BUILD)/libdado.a
	$(LINK) -o $@ $^ -lm

bench-approximate: $(BUILD)/dado ## The simplest match, the table and the sheet, over HTTP
	@$(BENCH_SERVICE)

# The benchmarks of the whole service, over HTTP. Each is tests/bench/service/NAME.mjs.

BENCH_SERVICE = DADO_TEST_BINARY=$(abspath $(BUILD)/dado) node tests/bench/service/$(@:bench-%=%).mjs

bench-card: $(BUILD)/dado ## A mob's card and a great horde's table beside nginx
	@$(BENCH_SERVICE)

bench-everyday: $(BUILD)/dado ## Everyday requests beside nginx, and the access log's cost
	@$(BENCH_SERVICE)

bench-attacks: $(BUILD)/dado ## A turn of attacks beside nginx, and at ten times its size
	@$(BENCH_SERVICE)

bench-answers: $(BUILD)/dado ## Long answers of /distribution beside nginx sending the same bytes
	@$(BENCH_SERVICE)

bench-node: $(BUILD)/dado tests/node_modules/.installed ## /roll beside Node
	@$(BENCH_SERVICE)

bench-slowest: $(BUILD)/dado ## The slowest searches (BENCH_FULL=1 tries every request)
	@$(BENCH_SERVICE)

bench-upload: $(BUILD)/dado $(BUILD)/tests/bench/discard ## A 60 MiB guide beside a server that discards it
	@$(BENCH_SERVICE) $(BUILD)/tests/bench/discard

bench-latency: $(BUILD)/dado ## The latency of /roll while the workers are saturated
	@$(BENCH_SERVICE)

bench-fairness: $(BUILD)/dado ## How long a small heavy request waits among eight large sheets
	@$(BENCH_SERVICE)

bench-footprint: $(BUILD)/dado ## Start-up time and memory
	@$(BENCH_SERVICE)

bench-growth: $(BUILD)/dado ## Time and memory at ten times the usual size
	@$(BENCH_SERVICE)

$(BUILD)/tests/bench/discard: %: %.o
	$(LINK) -o $@ $^ $(SERVER_LIBS)
