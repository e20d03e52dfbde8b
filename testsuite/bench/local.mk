include %D%/coverage/local.mk
include %D%/speed/local.mk
