include %D%/coverage/local.mk
