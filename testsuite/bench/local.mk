include %D%/conditions/local.mk
include %D%/coverage/local.mk
include %D%/speed/local.mk
include %D%/fdo/local.mk

## The published figures of accuracy and gain, held to their floors.
.PHONY: gate
gate: gate-coverage gate-fdo
