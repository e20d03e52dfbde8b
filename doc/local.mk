include %D%/example/local.mk
