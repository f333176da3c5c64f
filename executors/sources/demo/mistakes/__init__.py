"""Bookkeeping mistakes planted for Saldo to find. A place in the list gives document numbers, so add at its end."""

from executors.sources.demo.books import Books
from executors.sources.demo.episodes import Episode, start
from executors.sources.demo.mistakes import cash, closing, entries, settlements, stock, vat
from executors.sources.demo.names import TRADER, WORKSHOP

MISTAKES: tuple[Episode, ...] = (
    settlements.advance_not_offset,
    settlements.payment_posted_as_advance,
    settlements.overpayment_left_on_debt_account,
    settlements.payment_on_wrong_contract,
    settlements.customer_advance_not_offset,
    settlements.payment_on_wrong_sale,
    settlements.prepaid_work_never_accepted,
    settlements.prepaid_course_without_act,
    settlements.kopecks_left_unpaid,
    settlements.second_card_for_one_supplier,
    settlements.act_entered_twice,
    settlements.act_paid_twice,
    cash.too_much_cash_under_one_contract,
    cash.transfer_with_one_leg,
    cash.no_expense_report,
    stock.sold_more_than_received,
    stock.like_item_shipped,
    stock.freight_added_to_sold_goods,
    stock.price_with_digit_dropped,
    stock.shortage_never_assigned,
    vat.sale_without_vat_invoice,
    vat.last_years_rate,
    vat.advance_vat_not_deducted,
    vat.no_invoice_from_supplier,
    vat.prepayment_vat_not_restored,
    closing.act_entered_after_close,
    closing.sale_entered_after_close,
    closing.asset_never_taken_into_use,
    entries.act_left_unposted,
    entries.debt_written_off_to_opening_account,
    entries.expense_without_article,
    entries.payment_straight_to_costs,
    entries.round_entry_without_text,
)


def plant_mistakes(books: Books) -> None:
    start(books, TRADER, MISTAKES, 2001)
    start(books, WORKSHOP, (cash.cash_receipt_dated_late,), 2001)
