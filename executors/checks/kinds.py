"""The kinds of document that checks and chains treat alike."""

from executors.store.records import DocumentKind

MONEY_IN = (DocumentKind.BANK_IN, DocumentKind.CASH_IN)
MONEY_OUT = (DocumentKind.BANK_OUT, DocumentKind.CASH_OUT)
PAYMENTS = (*MONEY_OUT, *MONEY_IN)
VAT_INVOICES = (DocumentKind.VAT_INVOICE_IN, DocumentKind.VAT_INVOICE_OUT)
