"""Pretrain an encoder, new or continued."""
