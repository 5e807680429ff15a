"""`plank help`."""

import click


@click.command("help")
@click.argument("name", required=False, metavar="[COMMAND]")
@click.pass_context
def command(ctx: click.Context, name: str | None) -> None:
    """Show the list of commands, or the help for one.

    \b
    Examples:
      plank help
      plank help validate
    """
    shown = ctx.find_root()
    if name is not None and isinstance(shown.command, click.Group):
        name, found, _rest = shown.command.resolve_command(shown, [name])
        shown = click.Context(found or shown.command, shown, name)
    click.echo(shown.get_help())
