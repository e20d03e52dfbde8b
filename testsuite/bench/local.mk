include %D%/coverage/local.mk
include %D%/speed/local.mk
include %D%/fdo/local.mk
