"""flowlane imports this module, as it does each app's `workers`."""

from flowlane.contrib.django import engine
from loans.models import Loan, Payout


@engine.worker("book-payout", transactional=True, concurrency=4, lease=5)
def book_payout(loan_id: str) -> dict[str, int]:
    # The row is committed together with this result, so no crash can book it twice.
    loan = Loan.objects.get(id=loan_id)
    return {"payoutId": Payout.objects.create(loan=loan, amount=loan.amount).pk}
