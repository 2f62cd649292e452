# `make help` lists the targets.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:

VERSION := $(shell sed -n 's/.*DADO_VERSION "\(.*\)"/\1/p' server/version.h)

# VARIANT=asan, tsan or fuzz builds the same targets in a folder of their own.
VARIANT ?=
BUILD ?= build$(if $(VARIANT),/$(VARIANT))

# Instrumented code takes over twice as long to compile with the release's flags.
CFLAGS ?= $(if $(VARIANT),-O1 -g1,-O2 -g)
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla -Wswitch-enum $(if $(WERROR),-Werror)
# Without contraction, every processor rounds alike and gives the same answers.
LANGUAGE := -std=c11 -ffp-contract=off -I.

SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer \
	-DDADO_BLOCK_PER_ALLOCATION
# Every symbol is bound at the start (-z now), so a library call needs no stub (-fno-plt). A request
# meets most switches once, where a jump by a table is nearly always guessed wrong.
FLAGS_ := -fPIE -fno-plt -fno-jump-tables -fstack-protector-strong -fstack-clash-protection \
	-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2
FLAGS_asan := -fPIE $(SANITIZE)
FLAGS_tsan := -fPIE -fsanitize=thread
FLAGS_fuzz := -fPIE $(SANITIZE) -fsanitize=fuzzer-no-link
COUNTERS = $(if $(COVERAGE),--coverage)
ifeq ($(VARIANT),fuzz)
CC := clang
endif

# The shell asks pkg-config when a recipe runs, because `make deps` may have only just installed it.
PKG_CONFIG ?= pkg-config
SERVER_CFLAGS = -D_GNU_SOURCE -pthread $$($(PKG_CONFIG) --cflags libmicrohttpd libcjson)
SERVER_LIBS = -pthread $$($(PKG_CONFIG) --libs libmicrohttpd libcjson)

COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(FLAGS_$(VARIANT)) $(COUNTERS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(FLAGS_$(VARIANT)) $(COUNTERS) -pie -Wl,-z,relro,-z,now $(LDFLAGS)

objects_of = $(patsubst %.c,$(BUILD)/%.o,$(1))
CORE_OBJECTS := $(call objects_of,$(wildcard core/*.c core/*/*.c core/*/*/*.c))
SERVER_SOURCES := $(filter-out server/main.c,$(wildcard server/*.c server/*/*.c server/*/*/*.c \
	server/*/*/*/*.c))
SERVER_OBJECTS := $(call objects_of,$(SERVER_SOURCES))
ASSETS := $(sort $(wildcard openapi.yaml server/web/*.* server/web/*/*.* server/web/*/*/*.*))

# In `make -j deps run`, nothing may start before the packages are there.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

.PHONY: all run clean help

all: $(BUILD)/dado ## Build build/dado (OWLBEAR=1 adds the Owlbear SDK, with npm)

run: $(BUILD)/dado ## Build, and serve on http://127.0.0.1:8080/ (flags go in ARGS)
	$(BUILD)/dado $(ARGS)

clean: ## Remove what was built
	rm -rf build

help: ## List the targets
	@sed -n 's/^\([a-z0-9-]*\):.* ## /\1:/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
		while IFS=: read -r target text; do printf '  %-16s %s\n' "$$target" "$$text"; done

$(BUILD)/dado: $(BUILD)/server/main.o $(BUILD)/libserver.a $(BUILD)/libdado.a
	$(LINK) -o $@ $^ $(SERVER_LIBS) -lm

$(BUILD)/libdado.a: $(CORE_OBJECTS)
$(BUILD)/libserver.a: $(SERVER_OBJECTS) $(BUILD)/assets.o

$(BUILD)/%.a:
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/core/%.o: core/%.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/server/%.o: server/%.c | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(COMPILE) $(SERVER_CFLAGS) -c -o $@ $<

# The folders are listed so that a removed file is noticed too.
$(BUILD)/assets.c: server/embed.sh $(ASSETS) $(sort $(dir $(filter server/%,$(ASSETS))))
	@mkdir -p $(@D)
	sh server/embed.sh $(ASSETS) >$@

$(BUILD)/assets.o: $(BUILD)/assets.c | $(AFTER_DEPS)
	$(COMPILE) -c -o $@ $<

include server/packaging/packaging.mk
# The image is built without these.
-include tests/tests.mk tests/bench/bench.mk .ci/checks.mk
-include $(wildcard $(addprefix $(BUILD)/,*.d core/*.d core/*/*.d core/*/*/*.d \
	server/*.d server/*/*.d server/*/*/*.d server/*/*/*/*.d tests/*/*.d))
