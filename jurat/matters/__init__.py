"""Owns matters: claims, findings and their evidence, human decisions, work products and admission receipts.

A completed step or a model's answer proves nothing here. Only a receipt does.
"""
