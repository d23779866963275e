"""Checkpoints, the stages of a check, grants of tools, and webhooks."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("history", sa.Column("stages", sa.String(), nullable=True))
    op.create_table(
        "checkpoint",
        sa.Column("chain", sa.String(), primary_key=True),
        sa.Column("unit", sa.String(), primary_key=True),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("entry", sa.String(), nullable=False),
    )
    op.create_table(
        "toolgrant",
        sa.Column("channel", sa.String(), primary_key=True),
        sa.Column("tool", sa.String(), primary_key=True),
        sa.Column("read_only", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "webhook",
        sa.Column("subscription", sa.String(), sa.ForeignKey("subscription.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("url", sa.String(), nullable=False),
        sa.Column("secret", sa.String(), nullable=False),
    )
